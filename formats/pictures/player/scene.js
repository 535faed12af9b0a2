// The types of a scene, as formats/pictures/scene_json.c writes it. Lengths are in the units of its
// SVG. A cell is an index into `cells`, and a piece is an index into `pieces`, or 0 for none.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/**
 * Between two keyframes, every number changes at a constant rate. Time goes from 0 to 1, and `turn`
 * is in clockwise quarter turns.
 * @typedef {[time: number, x: number, y: number, scale: number, turn: number]} Keyframe
 */

/**
 * One piece's motion. A piece that wraps round a torus, or that shrinks away and reappears, has one
 * track with only `from` and another with only `to`.
 * @typedef {object} Track
 * @property {number} piece
 * @property {number} [becomes] What it is once it has arrived, if that differs.
 * @property {number} [from] The cell that it is taken from.
 * @property {number} [to] The cell that it is put in.
 * @property {boolean} [held] The player moves it; the others make way or are taken.
 * @property {Keyframe[]} keyframes
 */

/**
 * @typedef {object} Move
 * @property {string} word As a log has it.
 * @property {string} name For people, such as "3 right".
 * @property {string} undo The name of taking it back.
 * @property {number} seconds
 * @property {Track[]} tracks
 */

/**
 * A legal move.
 * @typedef {object} Choice
 * @property {string} word
 * @property {string} name
 * @property {[from: number, to: number][]} handles The cells by which a player can take hold of
 *   it, and where the piece in each goes.
 * @property {string} [key] The `KeyboardEvent.key` that makes it.
 * @property {number} [click] The cell where a click makes it.
 * @property {string} [joined] The one move that does the work of the last move and this one.
 * @property {number} [seconds] With `tracks`.
 * @property {Track[]} [tracks] Absent if its pieces are carried freely, or the moves are very many.
 */

/**
 * @typedef {object} Piece
 * @property {string} label
 * @property {string} svg Its elements, about the middle of its first cell.
 * @property {string} mark The elements that are drawn over it to mark it.
 */

/**
 * @typedef {object} Scene
 * @property {1} version
 * @property {string} title
 * @property {string} subtitle
 * @property {Box} bounds Of the board.
 * @property {Box} window Pieces are clipped to it.
 * @property {number} pitch The distance between pieces that touch.
 * @property {number} piece_scale Of every piece.
 * @property {boolean} row The board is one row, which may be broken into lines.
 * @property {string} floor The elements of the empty board.
 * @property {string} goal An `<svg>` element.
 * @property {(Piece | null)[]} pieces
 * @property {Point[]} cells
 * @property {number[]} start By cell: the piece that begins there, before the first of `moves`.
 * @property {number} skipped The number of the game's moves that come before `moves`.
 * @property {Move[]} moves
 * @property {number[]} [board] By cell: the piece that covers it, after the moves. Only the picture
 *   `position` has this and the rest.
 * @property {(string | null)[]} [places] By cell: its name, if a piece can stand there.
 * @property {Choice[]} [choices]
 */

export {};
