# The pictures of docs/views.md. The run is paused at a fixed tick for each, so they differ only as the product does.
. docs/images/stage.sh

views=1088x670+192+50 # all but the outline and the toolbar

open_editor light 1280 720 examples/designs/arena.yaml
press ctrl+0
pick ctrl+g 12s
pick ctrl+f bot8
picture views-world $views

press ctrl+4
pick ctrl+f hero3
pick ctrl+f Fighter.armor
picture views-relevance $views

press ctrl+5
pick ctrl+f Fighter.position
picture views-packets $views

press ctrl+6
pick ctrl+f carol
picture views-history $views

pick ctrl+f alice
click 1261 338 # selects no object
press ctrl+2
press ctrl+b
pick ctrl+f Position
click 1160 308 # its precision
press ctrl+a
write 0.05
press Return
rest 3
picture views-costs $views
press ctrl+z
press ctrl+b

pick ctrl+f Fighter
press ctrl+3
press ctrl+l
press Left Left Left Left Left Left Left # the lowest budget
press Escape
rest 6
click 650 385 # the longest wait
rest 2
picture views-priorities $views

press ctrl+1
click 900 87 # side by side
click 406 87 # by staleness
rest 2
picture views-clients 756x670+192+50

open_editor light 1280 720 ui/internal/views/testdata/planted.yaml
press ctrl+0 ctrl+7
pick ctrl+f pilot
pick ctrl+g 122
picture views-calls 756x670+192+50
