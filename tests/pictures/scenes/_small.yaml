# What the scenes here share. Each is judged by its last moment.
size: 192x144
duration: 0.2s
background: "#222a5c" # a gradient would make each golden four times as large
