package backend

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressRisesAndNeverFallsSilentUntilTheCallEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := make(chan float64, 16)
		r := newReporter(func(params map[string]any) { sent <- params["progress"].(float64) })
		time.Sleep(quietInterval + time.Millisecond)
		r.report(3, 4, "a first step")
		r.report(1, 2, "a second step")
		time.Sleep(quietInterval + time.Millisecond)
		r.end()
		r.report(9, 9, "too late")
		time.Sleep(time.Minute)
		close(sent)
		var got []float64
		for done := range sent {
			got = append(got, done)
		}
		if want := []float64{0, 3, 3 + smallestStep, 3 + 2*smallestStep}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
