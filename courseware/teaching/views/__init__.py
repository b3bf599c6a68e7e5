from courseware.courses import navigation, sections
from courseware.teaching.service import drop_section_dates
from courseware.teaching.views import assignments, common, dates, new_term, problems

__all__ = ["assignments", "blueprints", "dates", "problems"]

blueprints = (common.blueprint, new_term.blueprint)

navigation.add_tab(
    "Assignments", "teaching.assignments", roles=navigation.STAFF, order=10, also=("paper",)
)
sections.on_delete.append(drop_section_dates)
