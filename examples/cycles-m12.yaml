# The two moves generate the Mathieu group M12, so only one arrangement in 5040 can be solved.
puzzle: cycles
name: Invert and merge
rules:
  moves:
    I: (1 12)(2 11)(3 10)(4 9)(5 8)(6 7)
    M: (2 3 5 9 8 10 6 11 4 7 12)
start: 2 1 3 4 5 6 7 8 9 10 11 12
expect: {status: unsolvable}
