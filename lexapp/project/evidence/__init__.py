"""What the corpus says about an entry: lines, examples, sense marks, coverage and drafts."""
