version: 1
rules:
  - id: collection-rewrapped
    title: A collection is wrapped again on every update
    cause: wrapper-chain
    loop: java.util.Collections${Unmodifiable,Synchronized,Checked}*.*
    only: java.util.Collections$*.*
    summary: a collection is wrapped in thousands of read-only or synchronized views
    why: Collections.unmodifiableList and its kin return a view, not a copy. Storing the view and wrapping it again on each update adds a layer each time. From JDK 17 the unmodifiable ones no longer wrap their own kind.
    fix: Search for `Collections.unmodifiable` or `synchronized` applied to a value that may already be a view, as in `setX(getX())`. Wrap a copy, or wrap only once. The code that wraps is not on this stack.
    blame: [caller of java.*.*]
    blame-why: uses the collection; look at where it comes from
    confirm: It appears only after a long uptime, and `jmap -histo` shows thousands of the wrapper class.
    example: java.util.Collections$UnmodifiableCollection$1.<init> java.util.Collections$UnmodifiableCollection.iterator
    near-miss: java.util.Collections$UnmodifiableList.hashCode java.util.ArrayList.hashCode shop.Invoice.hashCode

  - id: sublist-of-sublist
    title: A list is replaced by its own subList again and again
    cause: wrapper-chain
    loop: java.util.{SubList*,RandomAccessSubList,ArrayList$SubList*,AbstractList$SubList*}.*
    without: "*.{hashCode,toString,equals}"
    only: java.*.*
    summary: a list is a subList of a subList, thousands deep
    why: subList returns a view of its parent. Up to JDK 8 each operation passes through every parent.
    fix: Copy the part with `new ArrayList<>(list.subList(...))`, or drop the rest in place with `subList(...).clear()`.
    blame: [caller of java.*.*]
    blame-why: uses the list; look at where it is trimmed
    confirm: In a debugger, the list's parent field leads to another SubList.
    example: java.util.ArrayList$SubList.add
    near-miss: java.util.ArrayList$SubList.hashCode shop.Invoice.hashCode

  - id: stream-concat-chain
    title: Streams or functions are combined in a loop
    cause: wrapper-chain
    loop: java.util.stream.{Streams$ConcatSpliterator*,StreamSpliterators$*WrappingSpliterator,ReferencePipeline$*,Sink$Chained*}.* | java.util.function.*.lambda${andThen,compose,and,or}$* | java.util.Comparator.lambda$thenComparing$*
    without: java.util.stream.ReferencePipeline.{collect,forEach,toArray,reduce} | *.{hashCode,toString,compareTo}
    only: java.util.stream.*.* | java.util.function.*.* | java.util.Comparator.*
    summary: a stream, function or predicate is made of thousands of nested parts
    why: Stream.concat, filter, andThen, and and or each wrap what came before. Applied in a loop or a reduce, they nest once for each element.
    fix: Keep the parts in a list. Join streams with `flatMap`, test predicates with `allMatch` or `anyMatch`, and apply functions in a for loop.
    blame: [caller of java.*.*]
    blame-why: runs the chain; look at where it is built
    confirm: It happens only with many parts.
    example: java.util.stream.Streams$ConcatSpliterator.forEachRemaining
    near-miss: java.util.stream.ReferencePipeline$3$1.accept java.util.stream.ReferencePipeline.collect shop.Tree.flatten

  - id: io-stream-rewrapped
    title: An I/O stream is wrapped again and again
    cause: wrapper-chain
    loop: java.io.{Filter,Buffered,Print,Sequence,Pushback,Data}{InputStream,OutputStream,Stream,Reader,Writer}.{read*,write*,flush,close,available,fill,impl*}
    without: java.io.Object*.*
    only: java.io.*.* | sun.nio.cs.*.*
    summary: one I/O call passes through thousands of nested streams
    why: Each stream forwards to the one that it wraps. Wrapping the current stream on every call, test or file adds a layer each time.
    fix: Wrap the original stream once and keep that. Restore `System.out` after replacing it, and give `SequenceInputStream` an Enumeration of all the parts.
    blame: [caller of java.*.*]
    blame-why: uses the stream; look at where it is wrapped
    confirm: In a debugger, the stream's in or out field leads to another of the same kind.
    example: java.io.BufferedInputStream.fill java.io.BufferedInputStream.read
    near-miss: java.io.PrintStream.write shop.LogStream.write

  - id: lazy-view-chain
    title: Lazy collection views are stacked in a loop
    cause: wrapper-chain
    loop: scala.collection.{MapLike$*,MapView$*,Iterator$*,View$*,SeqView*}.* | google.common.collect.{Iterators$*,Iterables$*,Sets$*,Lists$Transforming*,Maps$*,TransformedIterator,FluentIterable*}.* | kotlin.sequences.*Sequence*.* | commons.{IteratorChain,Composite*}.*
    without: "*.{hashCode,toString,equals,foreach,map,flatMap}"
    only: scala.collection.*.* | scala.runtime.*.* | kotlin.*.* | google.common.*.* | commons.*.* | java.util.*.*
    summary: a collection is a lazy view of a view, thousands deep
    why: Lazy views compute nothing; they wrap. Applied to their own result in a loop, they add a layer each time.
    fix: Make a real collection at each step. The code that wraps is not on this stack.
    variants:
      - for: Scala
        frames: scala.collection.*.*
        why: mapValues, filterKeys, views and ++ on iterators compute nothing; they wrap. Applied to their own result in a loop, they add a layer each time.
        fix: Make a real collection at each step, with `toMap`, `toList` or a strict `map`. The code that wraps is not on this stack.
      - for: Kotlin
        frames: kotlin.sequences.*.*
        why: Sequence operators compute nothing; they wrap. Applied to their own result in a loop, they add a layer each time.
        fix: Make a real collection at each step, with `toList()`. The code that wraps is not on this stack.
      - for: Guava
        frames: google.common.*.*
        why: concat, transform and union compute nothing; they wrap. Applied to their own result in a loop, they add a layer each time.
        fix: Make a real collection at each step, with `ImmutableList.copyOf` or `ImmutableSet.copyOf`. The code that wraps is not on this stack.
    blame: [caller of *.*]
    blame-why: uses the view; look at where it is built
    confirm: It appears only after many updates, and each read is slower than the last.
    example: scala.collection.MapLike$FilteredKeys.get
    near-miss: scala.collection.Iterator$$anon$10.next shop.Tree.flatten

  - id: clojure-lazy-chain
    title: Lazy Clojure sequences are stacked in a loop
    cause: wrapper-chain
    loop: clojure.core${concat,map,filter,keep,drop,take}$*.*
    with:
      - clojure.lang.LazySeq.*
    without: app
    summary: a lazy sequence is built on thousands of others that are not yet realised
    why: concat, map and filter return at once and wrap their argument. Used on an accumulator in reduce or loop, they leave a tower that the first read must descend.
    fix: Accumulate with into, mapv or filterv, or call doall at each step. The code that builds the sequence is not on this stack.
    blame: [caller of clojure.*.*]
    blame-why: reads the sequence; look at where it is built
    confirm: It happens only with many steps, and at the first read.
    example: clojure.core$seq__5467.invokeStatic clojure.core$concat$fn__5558.invoke clojure.lang.LazySeq.sval clojure.lang.LazySeq.seq clojure.lang.RT.seq
    near-miss: shop.tree$walk.invoke clojure.core$map$fn__5935.invoke clojure.lang.LazySeq.sval

  - id: properties-defaults-chain
    title: Properties or bundles are chained to their predecessors
    cause: wrapper-chain
    loop: java.util.Properties.{getProperty,enumerate*} | java.util.ResourceBundle.getObject
    only: java.util.{Properties,ResourceBundle}.*
    summary: a Properties or ResourceBundle falls back through thousands of predecessors
    why: "`new Properties(old)` does not copy; it keeps the old object as its defaults. Doing so on every reload makes a chain."
    fix: Create an empty Properties and fill it with `putAll`.
    blame: [caller of java.*.*]
    blame-why: reads the properties; look at where they are made
    confirm: Only a key that is missing or old overflows.
    example: java.util.Properties.getProperty
    near-miss: java.util.Properties.getProperty shop.Settings.getProperty

  - id: android-rewrapped
    title: An Android drawable, context or window callback is wrapped again and again
    cause: wrapper-chain
    loop: android.{LayerDrawable,DrawableWrapper*,DrawableContainer,TransitionDrawable,ContextWrapper,ContextThemeWrapper,WindowCallbackWrapper}.* | androidx.{WrappedDrawable*,DrawableWrapper*,WindowCallbackWrapper}.*
    only: android.graphics.drawable.*.* | android.view.ContextThemeWrapper.*
    summary: one call passes through {frame} thousands of times
    why: Each update wraps the current drawable, context or callback in a new one, as a cross-fade from `getDrawable()` does, and the layers are never dropped.
    fix: Keep the original and wrap that each time. Before a new transition, take the last layer out of the old one.
    alternative: {cause: proxy-reentry, check: "If it fails at once and not after long use, the wrapper was given itself as its base."}
    blameless: true
    broken: |
      view.setImageDrawable(new TransitionDrawable(new Drawable[] {view.getDrawable(), next}));
    fixed: |
      view.setImageDrawable(new TransitionDrawable(new Drawable[] {shown, next}));
      shown = next;
    confirm: A heap dump shows thousands of the wrapper class.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.graphics.drawable.LayerDrawable.invalidateDrawable android.graphics.drawable.Drawable.invalidateSelf
    near-miss: android.content.ContextWrapper.getResources shop.Screen.getResources

  - id: mybatis-plugin-chain
    title: A MyBatis interceptor is registered again and again
    cause: wrapper-chain
    loop: ibatis.plugin.Plugin.invoke
    only: ibatis.plugin.*.* | *.intercept | platform
    summary: one MyBatis call passes through thousands of plugin proxies
    why: MyBatis wraps its executor in one proxy for each registered interceptor. Registering {class|the interceptor} on every request or session adds one each time.
    fix: Call `addInterceptor` once, where the `SqlSessionFactory` is built.
    confirm: "`configuration.getInterceptors()` grows with each request."
    example: java.lang.reflect.Method.invoke org.apache.ibatis.plugin.Plugin.invoke com.sun.proxy.$Proxy7.query
    near-miss: shop.Tenants.lookUp shop.Paging.intercept org.apache.ibatis.plugin.Plugin.invoke com.sun.proxy.$Proxy7.query
