"""The referee's own rules and material: the actions and pages that change house rules, import and export.

Every rulebook collects these modules, so they load tomlkit and the readers only when those are used.
"""
