"""Shared between rulesets: what they have in common, or borrow.

In every campaign: the actions in `play`, `chronicle` and `extras`, the panels and pages in `screens`, the data in
`basegame`, the rulebook's editions in `book`, and the referee's own checks in `house_checks`.
In a campaign whose ruleset or house rules ask for them: `procedures`.

The modules beside this one declare no action or page. Some hold questions for a ruleset to answer (`slots`,
`lab_slots`, `phone`, `scores`), and the rest are parts to build with.
"""
