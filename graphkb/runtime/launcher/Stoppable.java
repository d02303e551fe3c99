// After a change: javac --release 17 -g:none Stoppable.java

import java.io.File;
import java.util.Arrays;

/**
 * Runs a main class until a file appears, and then exits through Java's shutdown hooks. Windows
 * has no signal that does so. The arguments are the file, the class, and the class's own.
 */
public final class Stoppable extends Thread {
    private final File request;

    private Stoppable(File request) {
        this.request = request;
        setDaemon(true);
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        new Stoppable(new File(arguments[0])).start();
        Object rest = Arrays.copyOfRange(arguments, 2, arguments.length);
        Class.forName(arguments[1]).getMethod("main", String[].class).invoke(null, rest);
    }

    @Override
    public void run() {
        try {
            while (!request.exists()) {
                sleep(200);
            }
            System.exit(0);
        } catch (InterruptedException ignored) {
            // Nothing interrupts this thread.
        }
    }
}
