"""GraN-DAG's training, as gCastle does it, with the gradients written out for speed."""
