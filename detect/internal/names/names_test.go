package names

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/whyloop/whyloop/detect/internal/call"
)

func TestWords(t *testing.T) {
	for identifier, want := range map[string]string{
		"toJSONString2":  "to json string",
		"lambda$retry$0": "lambda retry",
		"adds an item":   "adds an item",
		"URLClassLoader": "url class loader",
		"<init>":         "init",
	} {
		assert.Equal(t, want, strings.Join(Words(identifier), " "))
	}
}

func TestSetHasWholeNamesOnly(t *testing.T) {
	const set Set = "reconnect connection\n\tconnect"
	assert.True(t, set.Has("connect"))
	assert.False(t, set.Has("con"))
	assert.False(t, set.Has(""))
}

func TestGeneratedNamesAreStable(t *testing.T) {
	for _, pair := range [][2]string{
		{"com.sun.proxy.$Proxy12", "jdk.proxy2.$Proxy7"},
		{"a.Order$$EnhancerBySpringCGLIB$$1a2b", "a.Order$$SpringCGLIB$$0"},
		{"a.Order$MockitoMock$123456789", "a.Order$MockitoMock$aB3dE6gH"},
		{"a.Order$HibernateProxy$aB3dE6gH", "a.Order$HibernateProxy"},
		{"a.Order_$$_jvst1a2_f", "a.Order_$$_jvstb3c_1"},
		{"a.Order$auxiliary$aB3dE6gH", "a.Order$auxiliary$zzzzzzzz"},
		{"a.Order$1", "Order$12"},
		{"shop.core$eval139$fn__136", "shop.core$eval7$fn__8"},
		{"Script12", "Script_1b751fe9"},
		{"Order$_total_closure1", "Order$_total_closure23"},
		{"a.ASMSerializer_156_Item", "a.ASMSerializer_3_Item"},
		{"spel.Ex12", "spel.Ex3"},
		{"a.Order$$ExternalSyntheticLambda3", "a.Order$$ExternalSyntheticLambda0"},
	} {
		assert.Equal(t, StableClass(pair[0]), StableClass(pair[1]), pair[0])
	}
	for _, pair := range [][2]string{
		{"lambda$total$0", "lambda$total$12"},
		{"lambda$comparing$77a9974f$1", "lambda$comparing$ea9a8b3a$1"},
		{"CGLIB$total$3", "CGLIB$total$10"},
		{"total$original$aB3dE6gH", "total$original$zzzzzzzz"},
		{"handler$zza000$shopmod$onTick", "handler$bcd012$shopmod$onTick"},
	} {
		assert.Equal(t, StableMethod(pair[0]), StableMethod(pair[1]), pair[0])
	}
}

func TestChosenNamesKeepTheirNumbers(t *testing.T) {
	assert.NotEqual(t, StableClass("a.Base64"), StableClass("a.Base32"))
	assert.NotEqual(t, StableMethod("step1"), StableMethod("step2"))
	assert.NotEqual(t, StableClass("net.minecraft.class_310"), StableClass("net.minecraft.class_1297"))
	assert.NotEqual(t, StableMethod("method_5773"), StableMethod("method_1574"))
	assert.NotEqual(t, StableMethod("func_70097_a"), StableMethod("func_70071_a"))
}

func TestHidden(t *testing.T) {
	for class, want := range map[string]bool{
		"a.Order$$Lambda$7/1915318863":               true,
		"a.Order$$Lambda$7.1915318863":               true,
		"0x0000000800062440":                         true,
		"java.lang.invoke.LambdaForm$MH/0x00007f66":  true,
		"java.lang.invoke.Invokers$Holder":           true,
		"sun.reflect.GeneratedMethodAccessor12":      true,
		"sun.reflect.MethodAccessorGenerator":        false,
		"a.ViewHolder":                               false,
		"org.springframework.beans.PropertyAccessor": false,
	} {
		assert.Equal(t, want, Hidden(call.Call{Class: class, Method: "run"}), class)
	}
}

func TestUnderStopsAtNameBoundaries(t *testing.T) {
	assert.True(t, Under("com.shop.Order", "com.shop"))
	assert.True(t, Under("com.shop.Order", "com.shop.*"))
	assert.True(t, Under("com.shop.Order$1", "com.shop.Order"))
	assert.False(t, Under("com.shopify.Order", "com.shop"))
}
