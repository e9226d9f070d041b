"""In any scene: places and the passing of time in them, under any ruleset."""
