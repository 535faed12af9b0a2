# The six faces unfolded, with the front in the middle of the cross. Each move turns a face clockwise.
# For a full scramble: slidengine generate --like cycles-cube.yaml
puzzle: cycles
name: Rubik's cube
rules:
  turns: any
  moves:
    U: (4 6 30 28)(5 18 29 16)(37 46 43 40)(38 47 44 41)(39 48 45 42)
    L: (4 40 76 72)(16 52 88 60)(28 64 100 48)(37 39 63 61)(38 51 62 49)
    F: (28 43 78 63)(29 55 77 51)(30 67 76 39)(40 42 66 64)(41 54 65 52)
    R: (6 70 78 42)(18 58 90 54)(30 46 102 66)(43 45 69 67)(44 57 68 55)
    B: (4 61 102 45)(5 49 101 57)(6 37 100 69)(46 48 72 70)(47 60 71 58)
    D: (61 64 67 70)(62 65 68 71)(63 66 69 72)(76 78 102 100)(77 90 101 88)
start: |2
  # # # O R B # # # # # #
  # # # G W W # # # # # #
  # # # O O R # # # # # #
  W Y B Y G W G O O W W G
  W O B Y G B W R B R B G
  G O W B O B Y Y Y G G O
  # # # R Y R # # # # # #
  # # # B Y R # # # # # #
  # # # Y R R # # # # # #
goal: |2
  # # # W W W # # # # # #
  # # # W W W # # # # # #
  # # # W W W # # # # # #
  O O O G G G R R R B B B
  O O O G G G R R R B B B
  O O O G G G R R R B B B
  # # # Y Y Y # # # # # #
  # # # Y Y Y # # # # # #
  # # # Y Y Y # # # # # #
expect: {length: 6}
