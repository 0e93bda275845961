package backend

import (
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
)

var loopbackNames = []string{"127.0.0.1", "localhost", "::1"}

// guard admits requests that carry the token and come from no web page.
func guard(token string, next http.Handler) http.Handler {
	expected := []byte("Bearer " + token)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		switch {
		case !isLoopback("http://"+r.Host) || (origin != "" && !isLoopback(origin)):
			http.Error(w, "gdpilot answers only on loopback", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), expected) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "missing or wrong token; connect through `gdpilot attach`", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopback(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && slices.Contains(loopbackNames, parsed.Hostname())
}
