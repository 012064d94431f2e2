"""The Classification tab: who is counted, their groups side by side, and each person's answers."""

from acamrit_tui.tui.tabs.classification.grids import CategoryGrid, QuestionGrid, TogetherView
from acamrit_tui.tui.tabs.classification.groups import ClassificationTab
from acamrit_tui.tui.tabs.classification.themes import ThemeGroupsView

__all__ = ["CategoryGrid", "ClassificationTab", "QuestionGrid", "ThemeGroupsView", "TogetherView"]
