"""What rulesets share or borrow."""
