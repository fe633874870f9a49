//! A depth-first search that runs in rounds, and can be continued after each.

use super::guess::FailureCounts;
use super::model::Model;
use super::round::{self, RoundRequest, RoundResult, SearchBranch};
use crate::grid::Grid;
use crate::solver::fast::workers::Workers;

/// The state of a search between its rounds.
pub(super) struct Backtracking {
    failure_counts: FailureCounts,
    /// The branches that have not been searched.
    open: Vec<SearchBranch>,
    pub(super) solutions: u64,
}

impl Backtracking {
    pub(super) fn new(model: &Model) -> Self {
        let open = vec![SearchBranch::root(&model.start)];
        Self { failure_counts: FailureCounts::new(model), open, solutions: 0 }
    }

    /// A search that starts at a known solution, and so comes to the solutions near it first.
    pub(super) fn from_solution(model: &Model, solution: &Grid) -> Self {
        Self { open: SearchBranch::leading_to(&model.start, solution), ..Self::new(model) }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.open.is_empty()
    }

    /// Goes back to the root, unless a solution has been found. The counts of failures are kept, so
    /// the first guesses, which matter most, are now better.
    pub(super) fn restart(&mut self, model: &Model) {
        if self.solutions == 0 {
            self.open = vec![SearchBranch::root(&model.start)];
        }
    }

    /// Removes all but these candidates from the open branches.
    pub(super) fn narrow(&mut self, candidates: &[u16]) {
        self.open.iter_mut().for_each(|branch| branch.narrow(candidates));
    }

    /// Runs a round, and returns the solutions that it has kept.
    pub(super) fn advance(&mut self, model: &Model, request: RoundRequest) -> Vec<Grid> {
        let open = std::mem::take(&mut self.open);
        let round = match request.threads.get() {
            1 => round::run(model, open, &mut self.failure_counts, request),
            _ => self.run_in_parallel(model, &open, request),
        };
        self.open = round.open;
        self.solutions += round.solutions;
        round.kept
    }

    /// Runs a round on several threads. The branches are assigned round-robin, so that each thread
    /// gets both large and small ones.
    fn run_in_parallel(
        &mut self,
        model: &Model,
        open: &[SearchBranch],
        request: RoundRequest,
    ) -> RoundResult {
        let workers = Workers::new(request.threads);
        let shares = workers.available().min(open.len());
        let rounds = workers.run_jobs(shares, |index| {
            let share = open.iter().skip(index).step_by(shares).cloned().collect();
            let mut failure_counts = self.failure_counts.clone();
            (round::run(model, share, &mut failure_counts, request), failure_counts)
        });
        let (rounds, counts_per_thread): (Vec<_>, Vec<_>) = rounds.into_iter().unzip();
        self.failure_counts = FailureCounts::mean(counts_per_thread);
        rounds.into_iter().fold(RoundResult::default(), RoundResult::merge)
    }
}
