"""What can be done outside any one campaign. `tenfoot` offers it to Python, and the command line calls the same."""
