"""English as spellings, sentences and tagged words. It knows nothing of terms or files."""
