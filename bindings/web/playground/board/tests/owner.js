// The least owner that a board can have. The test gives it `positionOf`, which asks the engine.
import { Board } from '../board.ts';

const board = new Board(document.getElementById('board'));
const game = { board, puzzle: null, moves: [], asking: 0 };

game.show = async () => {
  game.asking++;
  board.show(JSON.parse(await window.positionOf({ ...game.puzzle, moves: game.moves })));
  // Input that was waiting may have made another move, whose event comes first.
  queueMicrotask(() => game.asking--);
};
board.addEventListener('move', ({ word, replaces }) => {
  game.moves = [...(replaces ? game.moves.slice(0, -1) : game.moves), word];
  void game.show();
});
window.game = game;
