import numpy as np

from acamrit_pipeline.stages.claws import profiles, weights


def _described(keeper, forms):
    kept, rows = keeper.of(forms)
    return kept, [kept.vectors[rows], kept.styles[rows], kept.states[rows], kept.tables[:, rows]]


def test_a_form_has_the_same_profile_whatever_was_met_or_forgotten(monkeypatch):
    monkeypatch.setattr(profiles, "KEPT_FORMS", 6)
    forms, keeper = ["Kettle", "zorbulating", "?"], profiles._Keeper()
    _, alone = _described(profiles._Keeper(), forms)
    first, _ = keeper.of(["tea", "?", "kettle"])
    for is_forgotten in (False, True):
        kept, found = _described(keeper, forms)
        assert (kept is not first) == is_forgotten
        assert all(map(np.array_equal, found, alone))


def test_a_batch_may_have_more_forms_than_are_kept(monkeypatch):
    monkeypatch.setattr(profiles, "KEPT_FORMS", 2)
    assert profiles._Keeper().of(["a", "b", "c"])[1].tolist() == [1, 2, 3]


def test_profiles_are_made_again_for_new_weights():
    before, _ = profiles.profiles_of(["tea"])
    weights.model.cache_clear()
    assert profiles.profiles_of(["tea"])[0] is not before
