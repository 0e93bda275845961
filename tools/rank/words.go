package rank

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"
)

// word also splits class names: AnimationPlayer, Camera3D.
var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[23][dD]|\p{Lu}?\p{Ll}+|\p{Lu}+|\p{L}+`) })

var fillers = strings.Fields(`a an the i me my we our you your it its this that these those there is are was be been am do does did
	can could should would will to of in on at by for from with into as and or if so not no how what which who want need like
	please let some any has have s t up tool godot`)

// idioms mean something other than their words. Godot runs a project where people start a game.
var idioms = strings.NewReplacer(
	"get rid of", "delete", "hook up", "connect", "set up", "create", "look up", "find", "roll back", "undo",
	"make the game", "set project",
	"start the game", "run project", "run the game", "run project", "play the game", "run project", "stop the game", "stop project",
)

// stems returns the distinct word stems of a text.
func stems(text string) (found []string) {
	for _, written := range word().FindAllString(text, -1) {
		lower := strings.ToLower(written)
		if stem := english.Stem(lower, true); !slices.Contains(fillers, lower) && !slices.Contains(found, stem) {
			found = append(found, stem)
		}
	}
	return found
}

// Each line holds words that people use for one another. What is true of one tool belongs in its keywords.
const sameMeaning = `
	create add make new spawn insert build generate
	delete remove erase destroy drop
	set update change modify edit adjust assign configure
	get read show inspect view see list check
	find search locate grep look where
	run play start launch
	stop quit kill end halt exit
	duplicate copy clone
	undo revert
	screenshot picture image capture snapshot
	error bug crash exception problem wrong broken fail
	log output console print
	property attribute field
	script code gdscript
	function method func
	call invoke execute
	scene level
	tree hierarchy structure
	runtime running live game
	setting option preference config
	audio sound music sfx volume
	ui gui hud menu control interface
	performance fps profile slow lag
	input key keyboard press
	collision collider hitbox
	navigation navmesh pathfinding
	autoload singleton
	folder directory
	validate verify lint compile syntax
	error warning diagnostics validate
	freeze pause
	breakpoint break pause
	connect wire hook
	export ship release package
	reference usage used
	translation localization language locale
	color colour`

var synonyms = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(sameMeaning) {
		group := stems(line)
		for _, stem := range group {
			table[stem] = append(table[stem], group...)
		}
	}
	return table
})
