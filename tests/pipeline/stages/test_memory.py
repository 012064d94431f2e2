from acamrit_pipeline.stages import memory


def test_work_is_done_once_for_a_word_until_too_many_are_kept(monkeypatch):
    monkeypatch.setattr(memory, "MOST_KEPT", 3)
    asked = []
    upper = memory.remembered(lambda word: asked.append(word) or word.upper())
    assert "".join(map(upper, "ababcca")) == "ABABCCA"
    assert asked == ["a", "b", "c", "a"]
