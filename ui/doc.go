// Package ui is Repwright's desktop editor. It needs cgo; package ui/cli has the commands, which do not.
//
// A team with serializers or prioritizers of its own builds the same program around them:
//
//	func main() {
//		os.Exit(cli.Run(context.Background(), cli.Options{
//			Args:       os.Args[1:],
//			Extensions: loopback.Extensions{Serializers: game.Serializers},
//			Editor:     ui.Run,
//		}))
//	}
package ui
