//! The rules, as a stack of tasks. The task on top either runs by itself, or waits for one state to decide something.

mod airstrike;
mod battle;
mod choices;
mod corrections;
mod dice;
mod economy;
mod losses;
mod movement;
mod retreat;
mod routes;
mod state;
#[cfg(test)]
mod tests;
mod trade;
mod turn;
mod view;
mod writing;

pub use choices::Action;
pub use economy::DEVELOPMENT;
pub use losses::Aim;
pub use state::{Game, Nation, Piece, Setup, Task};
pub use view::View;

use super::orders::StateId;

impl Game<'_> {
    /// Runs tasks until one needs a decision, or the game is over.
    pub(super) fn advance(&mut self) {
        loop {
            if let Some(state) = self.decider() {
                self.deciding = state;
                return;
            }
            let Some(task) = self.tasks.pop() else { return };
            self.run(task);
        }
    }

    /// The state for which the task on top waits, if it does.
    fn decider(&self) -> Option<StateId> {
        match self.tasks.last()? {
            Task::Orders => self.next_to_give_orders(),
            Task::Stances => self.next_to_take_a_stance(),
            Task::Losses => self.chooser_of_losses(),
            Task::Roll(volley) if self.setup.types_dice(volley.by) && !volley.is_rolled() => Some(volley.by),
            _ => None,
        }
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::Orders => self.schedule([Task::Battles { from: 0 }, Task::EndTurn]),
            Task::Battles { from } => self.begin_next_battle(from),
            Task::BeginRound => self.begin_round(),
            Task::Stances => self.reveal_stances(),
            Task::Bombard => self.bombard(),
            Task::OpeningShots => self.fire_opening_shots(),
            Task::Fire => self.fire(),
            Task::EndBattle => self.end_battle(),
            Task::Roll(volley) => self.finish_volley(volley),
            Task::Losses => self.take_usual_losses(),
            Task::Intercept(raid) => self.intercept(raid),
            Task::DropBombs(raid) => self.drop_bombs(raid),
            Task::EndRaid(raid) => self.end_raid(raid),
            Task::EndTurn => self.end_turn(),
        }
    }

    /// Has these tasks run next, in this order.
    fn schedule(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }
}
