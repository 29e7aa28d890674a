format: 1
name: untitled
tick_rate: 30
