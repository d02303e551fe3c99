from concurrent.futures import ThreadPoolExecutor

from samples import TERMS, numbers, random_corpus

CORPUS = sorted(random_corpus(8, 30), key=lambda document: document.published)


def test_two_updates_at_once_end_as_one_would(build):
    taxonomy = build(CORPUS[:4], terms=TERMS, step="1y")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(taxonomy.update, (CORPUS[4:20], CORPUS[12:])))
    assert (found := taxonomy.check()).ok, found
    assert numbers(taxonomy.tree()) == numbers(build(CORPUS, terms=TERMS, step="10y").tree())


def test_readers_and_backups_during_an_update_see_whole_revisions(kb, build, new_name, tmp_path):
    taxonomy, seen, files = build(CORPUS[:4], terms=TERMS, step="6m"), [], []
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(taxonomy.update, CORPUS[4:])
        while not writer.done():
            seen.append(taxonomy.tree())
            if seen[-1].revision > seen[0].revision and len(files) < 2:
                files.append(taxonomy.backup(tmp_path / str(len(files))).file)
        writer.result()
    recorded = {number: taxonomy.tree(as_of=number) for number in {t.revision for t in seen}}
    assert len(recorded) > 1
    assert all(tree == recorded[tree.revision] for tree in seen)
    for file in files:
        copy = kb.taxonomy(kb.restore(file, name=new_name()).name)
        assert copy.check().ok and copy.tree() == taxonomy.tree(as_of=copy.tree().revision)
