"""From documents to a term list, for users who have none. No database here."""
