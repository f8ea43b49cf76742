"""A benchmark suite and leaderboard for causal discovery."""
