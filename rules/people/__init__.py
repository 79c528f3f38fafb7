"""Handle characters: their sheets, skills, roles, checks and rolls."""
