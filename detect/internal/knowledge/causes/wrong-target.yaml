guess: a call that was meant for super, an overload, a delegate or a field
check: >-
  Open {place}: see whether it calls itself with the same arguments.
summary: >-
  {blame} calls itself where it means something else of that name
why: The call was meant for the superclass, another overload, a delegate or the field, but it reaches the same method.
fix: >-
  At {place}, name the target that was meant: `super.{method|name}(...)`, the delegate, the field, or arguments whose types pick the
  other overload.
fix-in:
  kotlin: >-
    At {place}, name the target that was meant: `field` inside an accessor, `super`, the delegate, or a label such as `this@Outer` for
    the outer class.
  groovy: >-
    At {place}, name the target that was meant: `this.@name` for the field, `super`, or the delegate.
blame-why: calls itself instead of the target that it means
fault: code
