package cause

import (
	"github.com/whyloop/whyloop/detect/internal/call"
	"github.com/whyloop/whyloop/detect/internal/names"
)

// A sign is a group of words that point at a cause with the same weight.
type sign struct {
	weight  int
	verbs   names.Set // the word that a method name starts with
	nouns   names.Set // any word of a method name, or two in a row, as in "to-map"
	classes names.Set // any word of a class name
}

// A theme is a cause that shows only in what its methods are called.
type theme struct {
	cause   string
	explain func(*loop) *call.Verdict
	signs   []sign
}

const (
	enough = 3 // a theme with a lower score says less than plain recursion does
	strong = 5 // more than one weak word
	sure   = 6 // several words agree
	margin = 4 // over the next theme, to be sure
)

// themes are listed in the order that settles a tie.
func themes() []theme {
	return []theme{
		{"retry-recursion", retryRecursion, retrySigns},
		{"exception-cycle", exceptionCycle, exceptionSigns},
		{"listener-reentry", listenerReentry, listenerSigns},
		{"async-chain", asyncChain, asyncSigns},
		{"dispatch-loop", dispatchLoop, dispatchSigns},
		{"serialization-cycle", serializationCycle, serializationSigns},
		{"dependency-cycle", dependencyCycle, dependencySigns},
		{"deep-input", deepInput, depthSigns},
		{"constructor-cycle", constructorCycle, nil},
	}
}

var retrySigns = []sign{
	{weight: 5, nouns: `retry retries retrying reconnect attempt backoff back-off again redial relogin reauthenticate reauth resend resubmit
		reprompt reask refetch reacquire redeliver rejoin reroll`},
	{weight: 3, verbs: "poll prompt ask await wait spin", nouns: "until reopen requeue failover rate-limit rate-limited throttled unauthorized busy",
		classes: "retry retrying retrier poller backoff reconnector reconnecting failover"},
	{weight: 2, verbs: "connect acquire upload download dial obtain", nouns: "connection token timeout disconnect disconnected sleep conflict expired api-error renew"},
	{weight: 1, verbs: "open fetch request send read login refresh recover lock pick generate",
		nouns:   "status response close closed lost valid invalid input menu ready choice unique random",
		classes: "client connection connector downloader uploader session prompt menu requester"},
}

var exceptionSigns = []sign{
	{weight: 3, nouns: "error errors exception exceptions failure throwable fault cause causes crash uncaught suppressed stack-trace",
		classes: "errors exceptions failures throwables causes"},
	{weight: 2, verbs: "fail rethrow unwrap", nouns: "problem failed panic", classes: "error exception failure throwable fault crash problem"},
	{weight: 1, verbs: "report", classes: "reporter"},
}

var listenerSigns = []sign{
	{weight: 3, verbs: "fire notify", nouns: "changed listener listeners observer observers performed watchers"},
	{weight: 2, verbs: "emit publish trigger broadcast announce bind after before",
		nouns:   "change event events updated invalidated subscribers modified saved added removed moved resized toggled edited pre-update post-update pre-persist",
		classes: "listener listeners observer observable watcher event events emitter trigger signal binding binder notifier"},
	{weight: 1, verbs: "on set update raise post sync", nouns: "selected selection click clicked save", classes: "bus hook hooks subject model change property"},
}

var asyncSigns = []sign{
	{weight: 3, verbs: "fulfil fulfill", nouns: "complete completed completion callback callbacks on-next continuation",
		classes: "promise continuation coroutine subscription"},
	{weight: 2, verbs: "resume drain then settle subscribe", nouns: "success done async finished ack acked available sent written on-result on-response on-page",
		classes: "future deferred callback subscriber publisher completion executor async"},
	{weight: 1, verbs: "request pump", nouns: "next result", classes: "queue"},
}

var dispatchSigns = []sign{
	{weight: 4, verbs: "forward reroute redirect redispatch"},
	{weight: 3, verbs: "route navigate", classes: "router servlet"},
	{weight: 2, verbs: "dispatch deliver render rewrite serve relay", nouns: "partial template route redirect not-found",
		classes: "route routes routing dispatcher endpoint template templates navigator middleware rewrite alias partial"},
	{weight: 1, verbs: "include handle service filter execute", nouns: "request page view layout",
		classes: "controller page pages view pipeline gateway request handler front layout include"},
}

var serializationSigns = []sign{
	{weight: 4, nouns: "serialize deserialize serialise deserialise marshal unmarshal marshall pickle"},
	{weight: 3, verbs: "duplicate replicate",
		nouns: `copy clone json xml dto dtos yaml bson to-map to-model to-document to-response to-domain to-entity from-entity to-proto to-view to-bundle
			write-object read-object write-external read-external to-parcel`,
		classes: "serializer deserializer serialiser marshaller mapper converter copier cloner assembler"},
	{weight: 2, verbs: "encode convert map dump export snapshot", nouns: "entity proto vo", classes: "dto codec encoder json exporter dumper"},
	{weight: 1, verbs: "write decode from to", nouns: "model document map fields bean object", classes: "writer adapter"},
}

var dependencySigns = []sign{
	{weight: 4, verbs: "inject autowire interpolate", nouns: "dependency dependencies deps prerequisite prerequisites placeholder placeholders depends",
		classes: "injector placeholder placeholders interpolator"},
	{weight: 3, verbs: "resolve provide instantiate substitute", nouns: "bean beans", classes: "dependency dependencies"},
	{weight: 2, verbs: "wire import install", nouns: "schema module ref reference imports requires requirements macro macros alias inherit inherited extends",
		classes: "container registry module resolver locator schema bean cell sheet ref reference wiring config properties macro macros"},
	{weight: 1, verbs: "expand require load build create lookup ensure start", nouns: "instance singleton variable variables property service task",
		classes: "provider factory task services plugin package packages target project env profile settings"},
}

var depthSigns = []sign{
	{weight: 3, verbs: "parse visit compile dfs", classes: "parser visitor compiler ast"},
	{weight: 2, verbs: "accept walk traverse eval evaluate optimize transform simplify flood draw measure sort quick quicksort descend",
		nouns: "expression expr tree nested", classes: "walker tree expression expr evaluator interpreter optimizer analyzer"},
	{weight: 1, verbs: "read insert compose analyze layout fill scan", nouns: "term factor node nodes child children depth height array value element",
		classes: "node reader scanner graph"},
}
