"""Reading and marking answers, the exercises, and saved progress. No front end is needed."""
