//! The search of one variant: which methods run, and in what order.
//!
//! Backtracking finishes nearly every puzzle by itself. If it takes long, the relaxation is tried, and
//! then clause learning takes turns with it. There is no telling in advance which of the two suits a
//! puzzle. They pool their solutions, and the search ends when there are enough, or when either has
//! tried everything.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Level;

use super::backtracking::Backtracking;
use super::builder::{Builder, CanvasBuilder, GridBuilder};
use super::encoding::Encoding;
use super::model::Model;
use super::relaxation;
use super::round::RoundRequest;
use crate::grid::{CLASSIC_CELLS, Candidates, Grid, Shape};
use crate::solver::fast::effort::Effort;
use crate::solver::fast::learning::WantedSolution;
use crate::solver::types::halt::{Halt, TimedOut, Visit};

/// The number of sweeps in the first round, which uses a model that is quick to build.
const FIRST_ROUND_SWEEPS: u64 = 48;

/// A backtracking search that has found this many solutions goes on alone, since it counts far faster
/// than clause learning. Until then the solutions are remembered, so that none is counted twice.
const MAX_POOLED_SOLUTIONS: u64 = 16;

/// In the time that a sweep spends on one cell, clause learning does about this many units of work.
const WORK_PER_SWEPT_CELL: u64 = 4;

/// Clause learning is interrupted after this many conflicts, to see whether its turn is over.
const CONFLICTS_PER_STEP: u64 = 100;

/// How the work is divided after the first round.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The numbers of sweeps in the next rounds, each of which starts with a restart.
    pub(super) restarts: &'static [u64],
    /// The number of sweeps in each later round. Between those rounds, the branches are divided among
    /// the threads again.
    pub(super) sweeps: u64,
    pub(super) rounds_before_relaxation: u32,
    /// The further rounds before clause learning starts.
    pub(super) rounds_before_learning: u32,
    /// The work that clause learning may do for each round, as `Learning::work` measures it.
    pub(super) learning_work: u64,
}

impl Schedule {
    /// Up to 9x9, backtracking is usually ten times as fast as clause learning, even on the hardest
    /// puzzles. In a larger grid, it may never get out of a branch that has no solution.
    pub(super) fn for_shape(shape: Shape) -> Self {
        let is_small = shape.cell_count() <= CLASSIC_CELLS;
        let (sweeps, rounds_before_relaxation, rounds_before_learning) =
            if is_small { (1000, 16, 80) } else { (300, 0, 0) };
        Self {
            restarts: &[100, 400, 1600],
            sweeps,
            rounds_before_relaxation,
            rounds_before_learning,
            learning_work: sweeps * shape.cell_count() as u64 * WORK_PER_SWEPT_CELL,
        }
    }
}

/// What a search is to find, and what it may use.
#[derive(Clone, Copy)]
pub(super) struct SearchRequest {
    pub(super) level: Level,
    /// The most lanes to use.
    pub(super) max_lanes: usize,
    pub(super) effort: Effort,
    pub(super) schedule: Schedule,
    /// The search ends once it has found this many solutions.
    pub(super) limit: u64,
    /// At least this many solutions are visited, if there are that many. The rest may only be counted.
    pub(super) wanted: u64,
}

impl SearchRequest {
    /// A round of backtracking that is too short to share among threads.
    pub(super) fn short_round(self, sweeps: u64) -> RoundRequest {
        let Self { level, max_lanes, effort, limit, wanted, .. } = self;
        let (deadline, threads) = (effort.deadline, NonZeroUsize::MIN);
        RoundRequest { level, max_lanes, sweeps, limit, wanted, deadline, threads, may_guess: true }
    }
}

/// The result of a step of the search. It breaks when the search ends, with an error if it was halted.
type Progress<T = ()> = ControlFlow<Result<(), Halt>, T>;

/// Searches for solutions. Returns how many were found, and whether the search was halted.
pub(super) fn run(
    candidates: &Candidates,
    request: SearchRequest,
    visit: Visit,
) -> (u64, Result<(), Halt>) {
    let mut search = Search { request, visit, pool: Vec::new(), visited: 0, counted: 0, sweeps: 0 };
    let Break(result) = if candidates.shape().is_overlapping() {
        search.run(candidates, CanvasBuilder::for_shape)
    } else {
        search.run(candidates, GridBuilder::for_grid)
    };
    (search.visited.max(search.counted).min(request.limit), result)
}

/// What the methods of one search share.
struct Search<'a> {
    request: SearchRequest,
    visit: Visit<'a>,
    /// The solutions that some other method may find again.
    pool: Vec<Grid>,
    visited: u64,
    /// The most solutions that any one backtracking search has counted.
    counted: u64,
    sweeps: u64,
}

impl Search<'_> {
    /// Runs the search. `new_builder` makes a builder whose sets are large enough for the puzzle.
    fn run<const C: usize, const H: usize>(
        &mut self,
        candidates: &Candidates,
        new_builder: fn(Shape) -> Builder<C, H>,
    ) -> Progress<Infallible> {
        let build_quickly = || {
            let mut builder = new_builder(candidates.shape());
            builder.add_puzzle(candidates);
            builder.add_cheap_implied();
            builder
        };
        let mut builder = build_quickly();
        let mut main = Backtracking::new(&builder.model);
        self.advance(&mut main, &builder.model, self.request.short_round(FIRST_ROUND_SWEEPS))?;
        builder.add_expensive_implied();
        let model = builder.model;
        for &sweeps in self.request.schedule.restarts {
            main.restart(&model);
            self.advance(&mut main, &model, self.request.short_round(sweeps))?;
        }
        self.advance_by(self.request.schedule.rounds_before_relaxation, &mut main, &model)?;

        // The many implied constraints would only slow the other methods down.
        let mut stated = build_quickly().model;
        let Some(narrowed) = relaxation::narrow(&stated, self.request.short_round(0)) else {
            return Break(Ok(()));
        };
        main.narrow(&narrowed);
        stated.start = narrowed.into();
        self.advance_by(self.request.schedule.rounds_before_learning, &mut main, &model)?;

        if main.solutions < MAX_POOLED_SOLUTIONS
            && let Some(encoding) = Encoding::new(&stated)
        {
            main = self.take_turns(main, &model, &encoding)?;
        }
        loop {
            self.advance_by(1, &mut main, &model)?;
        }
    }

    /// Lets backtracking and clause learning take turns, until some backtracking search has found many
    /// solutions. Returns that search.
    ///
    /// Where there is one solution, there are often many near it. So the first that clause learning finds
    /// is the start of a second backtracking search.
    fn take_turns(
        &mut self,
        main: Backtracking,
        model: &Model,
        encoding: &Encoding,
    ) -> Progress<Backtracking> {
        let (mut searches, mut learning) = (vec![main], encoding.learning());
        let mut effort = Effort { conflicts: 0, ..Effort::until(self.request.effort.deadline) };
        let (mut allowed_work, mut forbidden) = (0, 0);
        loop {
            self.pool[forbidden..]
                .iter()
                .for_each(|solution| encoding.forbid(solution, &mut learning));
            forbidden = self.pool.len();
            allowed_work += self.request.schedule.learning_work;
            while learning.work() < allowed_work && effort.deadline.check().is_ok() {
                effort.conflicts += CONFLICTS_PER_STEP;
                match learning.solve(WantedSolution::Any, effort) {
                    Ok(true) => {
                        let solution = encoding.solution(&learning);
                        if searches.len() == 1 {
                            searches.insert(0, Backtracking::from_solution(model, &solution));
                        }
                        self.add(solution, true)?;
                        break;
                    }
                    Ok(false) => return Break(Ok(())),
                    Err(TimedOut) => {}
                }
            }
            for index in 0..searches.len() {
                self.advance_by(1, &mut searches[index], model)?;
                if searches[index].solutions >= MAX_POOLED_SOLUTIONS {
                    return Continue(searches.swap_remove(index));
                }
            }
        }
    }

    /// Runs some rounds of the schedule's length, on all the threads.
    fn advance_by(&mut self, rounds: u32, search: &mut Backtracking, model: &Model) -> Progress {
        let SearchRequest { schedule, effort: Effort { threads, .. }, .. } = self.request;
        let round = RoundRequest { threads, ..self.request.short_round(schedule.sweeps) };
        (0..rounds).try_for_each(|_| self.advance(search, model, round))
    }

    /// Runs one round of a backtracking search.
    fn advance(
        &mut self,
        search: &mut Backtracking,
        model: &Model,
        mut round: RoundRequest,
    ) -> Progress {
        if self.sweeps >= self.request.effort.conflicts || round.deadline.check().is_err() {
            return Break(Err(Halt::TimedOut));
        }
        self.sweeps += round.sweeps;
        // A visitor that sets no limit may still stop at the first solution.
        let is_open_ended = round.limit == u64::MAX && round.wanted == u64::MAX;
        round.limit =
            if is_open_ended && self.visited == 0 { 1 } else { round.limit - search.solutions };
        round.wanted = round.wanted.max(MAX_POOLED_SOLUTIONS).saturating_sub(search.solutions);
        let solutions = search.advance(model, round);
        self.counted = self.counted.max(search.solutions);
        let may_recur = !search.is_finished() && search.solutions < MAX_POOLED_SOLUTIONS;
        solutions.into_iter().try_for_each(|solution| self.add(solution, may_recur))?;
        if search.is_finished() || self.counted >= self.request.limit {
            Break(Ok(()))
        } else {
            Continue(())
        }
    }

    /// Visits a solution, unless it is in the pool. If it `may_recur`, it is added to the pool.
    fn add(&mut self, solution: Grid, may_recur: bool) -> Progress {
        if self.pool.contains(&solution) {
            return Continue(());
        }
        self.visited += 1;
        let result = (self.visit)(&solution);
        if result.is_err() || self.visited >= self.request.limit {
            return Break(result);
        }
        if may_recur {
            self.pool.push(solution);
        }
        Continue(())
    }
}
