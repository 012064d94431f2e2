"""The Profile tab: what people talked about, by semantic field, theme, opinion or category."""

from acamrit_tui.tui.tabs.profile.categories import CategoriesView
from acamrit_tui.tui.tabs.profile.fields import ProfileTab
from acamrit_tui.tui.tabs.profile.opinions import OpinionsView
from acamrit_tui.tui.tabs.profile.themes import ThemesView

__all__ = ["CategoriesView", "OpinionsView", "ProfileTab", "ThemesView"]
