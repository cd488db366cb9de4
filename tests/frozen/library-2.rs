//! A program written against the second release. It uses every item which that release adds.

use std::error::Error;

use boxwright::{
    Board, Budget, Collection, Direction, Game, Goal, Move, Outcome, Position, ReadError,
    ReplayError, read_strict, solve,
};

pub fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = "\n@$-.-\n-----\n".parse()?;
    assert_eq!(board.to_string().parse::<Board>()?, board);
    let pieces: Vec<Position> = board.boxes().chain(board.targets()).collect();
    assert_eq!(pieces, [Position::new(0, 1), Position::new(0, 3)]);
    let error: ReadError = "@$.\n-x-".parse::<Board>().unwrap_err();
    assert_eq!(error.line(), Some(2));

    let mut game = Game::new(board.clone())?;
    assert!(Game::new("@$".parse()?).is_err());
    assert_eq!(game.replay("rru"), Err(ReplayError::Blocked(3)));
    assert!(matches!(game.replay("rx"), Err(ReplayError::Unreadable(_))));
    assert!(game.board() == &board && game.moves().is_empty());
    game.replay("3r")?;
    assert!(game.is_plainly_lost() && !game.is_won());
    assert_eq!(game.hint(&Budget::default()), None);
    let undone: Option<Move> = game.undo();
    assert!(undone.is_some_and(|made| made.pushes) && game.is_won());
    game.restart();
    assert_eq!((game.undo(), game.hint(&Budget::default())), (None, Some(Direction::Right)));
    assert!(game.step(Direction::Up).is_none() && !game.clone().is_plainly_lost());

    let file =
        |rows: &str| format!("(version: 1, levels: [(rows: [\"@$.\"]), (rows: [\"{rows}\"])])");
    let pack: Collection = read_strict(file("@-$.").as_bytes())?;
    for bad in ["@@", "@$"] {
        assert!(read_strict(file(bad).as_bytes()).unwrap_err().to_string().contains("level 2"));
    }
    let mut budget = Budget::default();
    for goal in [Goal::Moves, Goal::Pushes, Goal::Any] {
        budget.goal = goal;
        assert!(matches!(solve(&pack.levels[1], &budget)?, Outcome::Optimal(_)));
    }
    Ok(())
}
