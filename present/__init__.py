"""Results for people: sentences in three languages and the annotated picture."""
