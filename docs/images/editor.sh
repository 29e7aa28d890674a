# Takes the pictures of docs/editor.md, and the README's. Run it through retake.sh.
. docs/images/stage.sh

open_editor dark 1440 860 examples/designs/arena.yaml
pick ctrl+f Fighter.position
rest 4
press ctrl+Return
rest 2
picture editor

open_editor light 1280 1000 examples/designs/arena.yaml
press ctrl+Return
pick ctrl+f Position
rest 2
picture editor-type 330x650+950+50

pick ctrl+f Fighter.armor
press ctrl+r Tab Tab Tab Tab Tab Tab Tab Tab
write 'net.owner || team == client.team && helth < 25'
rest 2
picture editor-condition 330x650+950+50

open_editor dark 1280 720 examples/designs/arena.yaml
press ctrl+Return ctrl+e
rest 2
press Return ctrl+t
rest 15
picture editor-tune 756x338+192+246
click 847 287 # accepts all
rest 2
press ctrl+e
rest 2
press ctrl+a
write arena.schema.yaml
click 370 171
picture editor-export 820x330+230+60
