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
	return loopbackOnly(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), expected) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, "missing or wrong token; connect through `gdpilot attach`", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	}))
}

// loopbackOnly turns away what a browser sends for another site, even one whose name resolves to this machine.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if origin := r.Header.Get("Origin"); !isLoopback("http://"+r.Host) || (origin != "" && !isLoopback(origin)) {
			refuse(w, "gdpilot answers only on loopback", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func refuse(w http.ResponseWriter, reason string, status int) {
	w.Header().Set("Connection", "close")
	http.Error(w, reason, status)
}

func isLoopback(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && slices.Contains(loopbackNames, parsed.Hostname())
}
