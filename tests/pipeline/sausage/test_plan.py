from acamrit_pipeline.sausage.plan import recipe_sources


def test_the_recipe_covers_what_reads_and_tags_text_and_no_more():
    covered = {f"{path.parent.name}/{path.name}" for path in recipe_sources()}
    assert {"shared/vocabulary.toml", "stages/order.py", "claws/tagger.msgpack"} <= covered
    folders = {name.partition("/")[0] for name in covered}
    assert folders.isdisjoint({"edits", "anchors", "norms", "style", "categories", "semstat"})
