"""What the House rules page asks as a rule is written or tried. None of it changes anything."""

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from tenfoot.api import lab
from tenfoot.errors import TenfootError
from tenfoot.house.applying import doubts_in
from tenfoot.house.text_editing import line_and_mistake
from tenfoot.house.writing import choices
from tenfoot.house.writing.completion import Completions, completions
from tenfoot.house.writing.doings import doings
from tenfoot.house.writing.drafts import Deed, Draft, Preview, Test, choices_for, draft_of, fitted, preview
from tenfoot.lab.setting import Setting
from tenfoot.web.jobs import Jobs
from tenfoot.web.library import Opened
from tenfoot.web.markup import render
from tenfoot.web.routes import HTML, SCRIPT, THREADED
from tenfoot.web.routes.lab import Answer, answer_of

_RUNS = 500


class Form(Struct, frozen=True):
    draft: Draft | None = None
    changes: str = ""
    """With no draft, the rule to start from."""


class Text(Struct, frozen=True):
    text: str


class Checked(Struct, frozen=True):
    line: int = 0
    mistake: str = ""
    doubts: list[str] = []


class Wanted(Struct, frozen=True):
    rule: str = ""
    draft: Draft | None = None
    foes: str = ""


@post(f"{SCRIPT}/house/form", **HTML)
def rule_form(campaign: Opened, data: JSONBody[Form]) -> str:
    with campaign.looking() as table:
        draft = data.draft or draft_of(table, data.changes) or Draft()
        lists = choices_for(table, draft)
        draft = fitted(draft, lists) if lists else draft
        return render(
            "house_form.html",
            draft=draft,
            steps=choices.steps(table),
            choices=lists,
            doings=doings(),
            tests=[*draft.tests, Test()],
            deeds=[*draft.deeds, Deed()],
            preview=preview(table, draft) if lists else Preview(),
        )


@post(f"{SCRIPT}/house/check", **THREADED)
def check_text(campaign: Opened, data: JSONBody[Text]) -> Checked:
    with campaign.looking() as table:
        try:
            return Checked(doubts=doubts_in(table, data.text))
        except TenfootError as error:
            return Checked(*line_and_mistake(error))


@post(f"{SCRIPT}/house/complete", **THREADED)
def complete(campaign: Opened, data: JSONBody[Text]) -> Completions:
    with campaign.looking() as table:
        return completions(table, data.text)


@post(f"{SCRIPT}/house/try", **THREADED)
def try_rule(jobs: NamedDependency[Jobs], name: FromPath[str], campaign: Opened, data: JSONBody[Wanted]) -> Answer:
    setting, rule = Setting.of(campaign=campaign), data.rule
    if data.draft:
        with campaign.looking() as table:
            lists = choices_for(table, data.draft)
            shown = preview(table, fitted(data.draft, lists)) if lists else Preview(wanting="Choose a step first.")
        if not (rule := shown.source):
            raise TenfootError(shown.mistake or shown.wanting)
    how = lab.How(campaign=setting, runs=_RUNS)
    return answer_of(
        jobs.start(
            name,
            lambda job, executor: lab.report(
                lab.try_rule(rule, foes=data.foes, **(how | lab.How(executor=executor, progress=job.progress)))
            ),
        )
    )


PRIVATE = [rule_form, check_text, complete, try_rule]
