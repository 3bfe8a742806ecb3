name: Picker
game: Manual_Orchard_Puzzlemill
Manual_Orchard_Puzzlemill:
  accessibility: full
  apples: random-range-1-3
  climbing:
    'true': 3
    'false': 1
  start_inventory:
    Hat: 1
