# Guarini's problem: the white and the black knights change places. A pattern is turned but not
# mirrored, so a knight needs two.
puzzle: rewrite
name: Guarini's knights
rules:
  moves:
    right: $a ? ?/? ? . > . ? ?/? ? $a
    left: $a ?/? ?/? . > . ?/? ?/? $a
start: W.W/.../B.B
goal: B.B/.../W.W
expect: {length: 16}
