# The pictures of docs/views.md. The run is paused at a fixed tick for each, so they differ only as the product does.
. docs/images/stage.sh

views=1088x670+192+50 # all but the outline and the toolbar

# at SECONDS clicks the arena's timeline, which is 30 s long.
at() {
	click $((237 + $1 * 695 / 30)) 650
	rest 2
}

open_editor light 1280 720 examples/designs/arena.yaml
press ctrl+0
at 12

click 519 231 # a bot that alice lacks
picture views-world $views

press ctrl+4
click 331 168 # hero3 for alice
click 658 243 # its armor
picture views-relevance $views

press ctrl+5
click 500 130 # a packet
click 410 300 # a span of it
picture views-packets $views

press ctrl+2
click 270 167 # the costliest field
press ctrl+b
click 1160 306 # its precision
write 0.05
press Return
rest 3
picture views-costs $views
press ctrl+z
press ctrl+b

pick ctrl+f Fighter
press ctrl+3
press ctrl+l
click 711 88  # the lowest budget
click 810 160 # some loss
press Escape
rest 3
click 650 385 # the longest wait
rest 2
picture views-priorities $views

press ctrl+1
click 900 87 # side by side
click 406 87 # by staleness
rest 2
picture views-clients 756x670+192+50
