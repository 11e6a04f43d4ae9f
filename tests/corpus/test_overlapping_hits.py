from tests.corpus.making import corpus_of


def test_a_reference_leads_to_its_own_row_among_hits_that_overlap(tmp_path):
    hits = corpus_of(tmp_path, "one two three four").search("[] []", "cql")
    assert hits.rows_of([line.reference for line in hits]) == [0, 1, 2]
