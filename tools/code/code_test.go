package code

import (
	"fmt"
	"strings"
	"testing"
)

func describe(language Language, source string) string {
	outline := OutlineOf(language, source, Lex(language, source))
	parts := []string{outline.ClassName + " < " + outline.Extends}
	for _, symbol := range outline.Symbols {
		parts = append(parts, fmt.Sprintf("%d %s %s", symbol.Line, symbol.What, symbol.Text))
	}
	return strings.Join(parts, "\n")
}

func TestOutlineOfGDScript(t *testing.T) {
	got := describe(GDScript, `@tool
class_name Héros extends "base.gd"
signal hit(amount: int)
enum State { IDLE, RUN = 2 }
const HELP = """
func not_code():
"""
@export_range(0, 9) var speed := 3: # var not_this
	set(value):
		var local = value
static func make(
	a,
) -> void:
	var inside = func named(): pass
	var text = "a" + \
"b"
	var still_inside
class Inner extends Node:
	var member
var last`)
	want := `Héros < base.gd
2 class Héros
3 signal hit
4 constant State
4 constant IDLE
4 constant RUN
5 constant HELP
8 property speed
11 function make
18 class Inner
19 property member
20 property last`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOutlineOfCSharp(t *testing.T) {
	got := describe(CSharp, `using Godot;
namespace Game { /* class Fake { } */
public partial class Player : CharacterBody2D, IHurt {
	[Signal] public delegate void HitEventHandler(int amount);
	public const float Speed = 3f;
	[Export] public List<int> Scores { get; set; } = new();
	private string _name = "void Fake() {";
	public Player() { }
	public override void _Ready() { int local = Count(); }
	int Count() => Scores.Count();
}}`)
	want := `Player < CharacterBody2D
3 class Player
4 signal Hit
5 constant Speed
6 property Scores
7 property _name
9 function _Ready
10 function Count`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOnlyCodeHoldsNames(t *testing.T) {
	for _, c := range []struct {
		language Language
		source   string
		want     int
	}{
		{GDScript, `hp = hp_max + a.hp # hp`, 2},
		{GDScript, `x = "a \" hp" + 'hp' + r"hp"`, 0},
		{GDScript, `$hp/hp.hp = %hp.x %hp`, 2},
		{GDScript, "return %hp", 0},
		{CSharp, `f(@"c:\", hp, $"hp {hp} {{hp}}"); // hp`, 2},
	} {
		count := 0
		for _, token := range Lex(c.language, c.source) {
			if token.Kind == Name && token.Text == "hp" {
				count++
			}
		}
		if count != c.want {
			t.Errorf("%s has %d names, want %d", c.source, count, c.want)
		}
	}
}

func FuzzLex(f *testing.F) {
	f.Add("func a():\n\treturn \"\\")
	f.Add(`class A { $"{`)
	f.Fuzz(func(t *testing.T, source string) {
		for _, language := range []Language{GDScript, CSharp} {
			tokens := Lex(language, source)
			OutlineOf(language, source, tokens)
			for _, token := range tokens {
				if !strings.HasPrefix(source[token.Offset:], token.Text) {
					t.Fatalf("%+v is not at its offset", token)
				}
			}
		}
	})
}
