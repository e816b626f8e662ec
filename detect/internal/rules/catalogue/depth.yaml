version: 1
rules:
  - id: regex-alternation
    title: A regex repeats a choice
    cause: regex-depth
    loop: java.util.regex.Pattern$Branch*.match
    with:
      - java.util.regex.Pattern${Loop,LazyLoop,GroupCurly}.match*
    only: java.util.regex.*.*
    summary: a regex[[ used by {caller}]] repeats a group with alternatives, like `(a|b)*`, over a long input
    why: java.util.regex keeps its place for backtracking on the stack, several frames for each repetition of such a group. A few thousand characters are enough.
    fix: In the pattern[[ that {caller} uses]], replace the choice with a character class, as `[ab]*` for `(a|b)*` or `(?s).*` for `(.|\n)*`, or make the repetition possessive, as `(?:a|b)*+`. The depth is finite, so a larger `-Xss` helps up to some length.
    blame: [caller of java.*.*]
    blame-why: runs the regex
    confirm: The same pattern matches a short input. Where the caller is cut off, run with `-XX:MaxJavaStackTraceDepth=1000000` to see it.
    example: java.util.regex.Pattern$Branch.match java.util.regex.Pattern$GroupHead.match java.util.regex.Pattern$Loop.match java.util.regex.Pattern$GroupTail.match java.util.regex.Pattern$BranchConn.match java.util.regex.Pattern$CharProperty.match
    near-miss: java.util.regex.Pattern$GroupHead.match java.util.regex.Pattern$Loop.match java.util.regex.Pattern$GroupTail.match java.util.regex.Pattern$Curly.match

  - id: regex-huge-pattern
    title: A regex is too large to compile or run
    cause: regex-depth
    loop: java.util.regex.Pattern.{expr,sequence,group0} | java.util.regex.Pattern$*.study | java.util.regex.Pattern$*CharPredicate.lambda$* | java.util.regex.Pattern${5,6,7}.isSatisfiedBy | java.util.regex.Pattern.lambda$union$*
    only: java.util.regex.*.*
    or-message: Stack overflow during pattern compilation
    summary: a regex[[ used by {caller}]] has thousands of parts
    why: The pattern itself is deep, not the input. Each nested group, and each member of a character class, is one more level.
    fix: Do not build the pattern from a long list. Look words up in a Set, write character ranges, or split it into several patterns.
    blame: [caller of java.*.*]
    blame-why: uses the pattern
    confirm: It overflows on a short input too.
    example: java.util.regex.Pattern.sequence java.util.regex.Pattern.expr java.util.regex.Pattern.group0
    near-miss: java.util.regex.Pattern$GroupHead.match java.util.regex.Pattern$Loop.match java.util.regex.Pattern$GroupTail.match

  - id: deep-document
    title: A parser reads a very deep document
    cause: deep-input
    loop: snakeyaml.Composer.compose* | org.json.JSONTokener.nextValue | jettison.JSONTokener.nextValue | minidev.JSONParserBase.read* | fastjson.DefaultJSONParser.parse* | gson.{TypeAdapters$*,ObjectTypeAdapter,ReflectiveTypeAdapterFactory$Adapter}.read | xstream.TreeUnmarshaller.convert* | kotlinx.serialization.JsonTreeReader.read* | fastjson2.JSONReader*.read{Array,Object} | squareup.moshi.*.fromJson
    without: app
    or-message: Nesting limit 255 reached | Nesting Depth exceeded max | depth too large to process
    summary: "{library|a parser} reads a document that is nested too deeply"
    why: The parser descends once for each level of the document. A few kilobytes of brackets are enough, so this may be an attack.
    fix: Use a release of {library|the parser} that limits the depth. Catch its exception[[ in {caller}]] and reject the document. Raise the limit or `-Xss` only for trusted documents.
    variants:
      - for: SnakeYAML
        frames: snakeyaml.*.*
        fix: Keep `LoaderOptions.setNestingDepthLimit` low, which takes SnakeYAML 1.31 or later. Catch the `YAMLException`[[ in {caller}]] and reject the document. Raise the limit or `-Xss` only for trusted documents.
    blame: [caller of *.*]
    blame-why: parses the document
    confirm: Save the document and count its levels. A shallow one is read without error.
    example: org.yaml.snakeyaml.composer.Composer.composeNode org.yaml.snakeyaml.composer.Composer.composeSequenceNode
    near-miss: org.yaml.snakeyaml.representer.BaseRepresenter.representData org.yaml.snakeyaml.representer.Representer.representJavaBean

  - id: deep-dom
    title: A very deep XML or HTML tree is walked
    cause: deep-input
    loop: apache.{ParentNode,ElementImpl,NodeImpl,CoreDocumentImpl,DeferredDocumentImpl,DOM2TO,TreeWalker,DOMNormalizer}.* | dom4j.{XMLWriter,AbstractElement,AbstractBranch}.* | jsoup.{Node,Element}.*
    without: app
    summary: an XML or HTML tree is nested too deeply to walk
    why: Copying, printing or reading the text of a tree descends once for each level. Tags that are never closed nest everything after them.
    fix: Limit the depth when parsing, with the `jdk.xml.maxElementDepth` property, or process the document with StAX. For trusted documents, raise `-Xss`.
    variants:
      - for: jsoup
        frames: jsoup.*.*
        fix: Upgrade jsoup, whose later versions walk the tree in a loop, and refuse pages that nest thousands of elements. For trusted pages, raise `-Xss`.
    blame: [caller of *.*]
    blame-why: walks the tree
    confirm: Save the document and count its levels.
    example: com.sun.org.apache.xerces.internal.dom.ParentNode.getTextContent
    near-miss: shop.ParentNode.getTextContent

  - id: compiler-depth
    title: A compiler meets a very long expression
    cause: deep-input
    loop: sun.tools.javac.{Attr,TreeScanner,TreeTranslator,JavacParser,Gen,Flow*,Lower,TransTypes,DeferredAttr*}.* | scala.tools.nsc.*.* | dotty.tools.dotc.*.* | jetbrains.kotlin.*Visitor*.* | jdt.internal.compiler.*Expression.* | groovy.{CodeVisitorSupport,ClassCodeVisitorSupport}.visit* | janino.*.* | javaparser.*.{visit,accept}
    without: app | sun.tools.javac.Types*.* | dotty.{*Printer,SymDenotations$*,SpaceEngine*}.* | javaparser.JavaParserFacade.* | janino.IClass.* | lombok.JavacResolution.* | kotlin.gradle.*.* | *ClassLoader.*
    summary: the compiler descends into an expression or declaration that is nested too deeply
    why: A chain of thousands of +, calls or else-ifs is a tree of that depth, and so is a large derived type. Generated code is the usual source.
    fix: Split the long expression or declaration into smaller ones, or give the compiler a larger stack, with `-Xss16m` for the JVM that it runs in.
    variants:
      - for: javac
        frames: sun.tools.javac.*.*
        fix: Split the long expression or declaration into smaller ones, or give the compiler a larger stack, with `-J-Xss16m` for javac, or `-Xss16m` for the JVM of the build.
      - for: Scala
        frames: scala.tools.*.* | dotty.tools.*.*
        fix: Split the long expression or declaration into smaller ones, or give the compiler a larger stack, with `-J-Xss16m` for scalac, or `-Xss16m` for the JVM of the build.
      - for: Kotlin
        frames: jetbrains.kotlin.*.*
        fix: Split the long expression or declaration into smaller ones, or give the compiler a larger stack, with `-J-Xss16m` for kotlinc, or `-Xss16m` in `kotlin.daemon.jvmargs`.
    alternative: {cause: mutual-recursion, check: "If `-Xss256m` does not help, it is a bug in the compiler: reduce the source and report it."}
    confirm: Compile with `-verbose`. The last file named holds the expression.
    example: com.sun.tools.javac.comp.Attr.attribTree com.sun.tools.javac.tree.JCTree$JCBinary.accept com.sun.tools.javac.comp.Attr.visitBinary
    near-miss: shop.Attr.attribTree shop.Attr.visitBinary

  - id: spark-plan-depth
    title: A Spark plan or lineage grows in a loop
    cause: deep-input
    loop: spark.sql.catalyst.{TreeNode*,QueryPlan*,LogicalPlan*,Expression*,AnalysisHelper*}.* | spark.{RDD,DAGScheduler}.{partitions,iterator,dependencies,getPreferredLocs*,visit*}
    without: app
    summary: Spark walks a plan or lineage that is thousands of steps deep
    why: Each withColumn, union or iteration adds a level to the plan, and Spark walks it recursively. Caching does not shorten it.
    fix: Use one `select` or `withColumns` instead of `withColumn` in a loop, `isin` instead of chained ors, and `checkpoint` every few dozen iterations. The depth is finite, so `-Xss` in `spark.driver.extraJavaOptions` also helps.
    blame: [caller of *.*]
    blame-why: runs the plan; look at where it is built
    confirm: With fewer iterations, `explain()` or `toDebugString` shows the plan growing.
    example: org.apache.spark.sql.catalyst.trees.TreeNode.transformDown org.apache.spark.sql.catalyst.trees.TreeNode.mapChildren
    near-miss: shop.TreeNode.transformDown shop.TreeNode.mapChildren

  - id: query-depth
    title: A query has thousands of terms
    cause: deep-input
    loop: hibernate.{NodeTraverser,HqlSqlBaseWalker,SqlGeneratorBase,HqlParser,SemanticQueryBuilder,CompoundPredicate}.* | jsqlparser.*.* | calcite.{SqlNode*,SqlCall*,SqlBasicCall,SqlValidatorImpl*,RexShuttle,RexCall,SqlShuttle*}.* | h2.{Parser,ConditionAndOr}.* | jooq.CombinedCondition.* | querydsl.{SerializerBase,OperationImpl}.* | trino.sql.*Visitor*.* | presto.sql.*Visitor*.* | druid.sql.*.* | antlr.ParserATNSimulator.closure*
    without: app | *.{hashCode,equals,analyzeView} | h2.TableView.* | calcite.ViewTable*.*
    summary: "{library} descends into a query with thousands of terms"
    why: A chain of OR, AND or UNION is a tree as deep as it is long, and some parsers treat a long IN list the same way.
    fix: Build the query[[ in {caller}]] with one IN list or array parameter instead of chained ORs, and send long lists in batches or through a temporary table. The depth is finite, so a larger `-Xss` also helps.
    blame: [caller of *.*]
    blame-why: runs the query
    confirm: The same query with a short list works.
    example: org.h2.expression.condition.ConditionAndOr.optimize
    near-miss: shop.ConditionAndOr.optimize

  - id: android-view-depth
    title: An Android view hierarchy is too deep
    cause: deep-input
    loop: android.view.ViewGroup.{dispatchDraw,drawChild,dispatchGetDisplayList,measureChildWithMargins}
    without: app:*.{onDraw,onMeasure}
    summary: the view hierarchy is nested too deeply for the UI thread's stack
    why: Drawing and measuring descend several frames for each nested layout, and old Android versions give the UI thread only a few kilobytes.
    fix: Flatten the layout with `ConstraintLayout` and merge tags, and replace nested activities or tab hosts with fragments.
    blameless: true
    broken: |
      <FrameLayout><LinearLayout><LinearLayout><TextView/></LinearLayout></LinearLayout></FrameLayout>
    fixed: |
      <merge><TextView/></merge>
    confirm: The Layout Inspector shows the depth. Each turn of the loop is one level.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.view.ViewGroup.drawChild android.view.ViewGroup.dispatchDraw android.view.View.draw
    near-miss: android.view.ViewGroup.drawChild android.view.ViewGroup.dispatchDraw android.view.View.draw shop.Mirror.onDraw

  - id: android-view-contains-itself
    title: An Android view is added to itself
    cause: cyclic-data
    loop: android.view.ViewGroup.{resetResolved*,jumpDrawablesToCurrentState,dispatchAttachedToWindow}
    without: app
    summary: a view is its own descendant
    why: These calls go down the tree of views, and never end where a view has been added to itself. The usual way is a fragment that inflates its layout into the container and returns the container.
    fix: In `onCreateView` or `getView`, call `inflate(layout, container, false)`.
    alternative: {cause: deep-input, check: "Print the chain of `getParent()`: a cycle comes back to the same view."}
    blameless: true
    broken: |
      return inflater.inflate(R.layout.page, container);
    fixed: |
      return inflater.inflate(R.layout.page, container, false);
    confirm: It happens as soon as the fragment or item is shown.
    unproved: Android does not run on a plain JVM. The platform's method names were checked against Android 15 by reading.
    example: android.view.ViewGroup.resetResolvedLayoutDirection
    near-miss: android.view.ViewGroup.drawChild android.view.ViewGroup.dispatchDraw android.view.View.draw

  - id: hibernate-association-depth
    title: Hibernate follows a long chain of entities
    cause: deep-input
    loop: hibernate.Cascade.cascade* | hibernate.{TwoPhaseLoad,EntityType}.{initializeEntity,doInitializeEntity,resolveIdentifier} | hibernate.sql.results.Entity{SelectFetch,}Initializer*.{initialize,resolveInstance*}
    without: app
    summary: Hibernate loads or cascades along a chain of entities that is too long
    why: An eager to-one association or a cascade is followed at once, so rows that each point at the previous one are handled on one stack. An association inside a composite id can loop for good.
    fix: Make the self-referring association `FetchType.LAZY`, and remove the cascade from the side that points back. Save long chains in a loop, oldest first.
    alternative: {cause: dependency-cycle, check: "If two rows are enough to overflow, the mapping is circular: look at associations inside an `@Id` or `@EmbeddedId`."}
    blame: [caller of *.*]
    blame-why: loads or saves the first entity
    confirm: The SQL log shows the same select with one id after another.
    example: org.hibernate.engine.internal.Cascade.cascadeToOne org.hibernate.engine.internal.Cascade.cascade org.hibernate.internal.SessionImpl.persist
    near-miss: org.hibernate.engine.internal.TwoPhaseLoad.initializeEntity org.hibernate.collection.internal.PersistentSet.hashCode shop.Invoice.hashCode

  - id: script-recursion
    title: A script recurses inside its interpreter
    cause: mutual-recursion
    loop: mozilla.javascript.gen.*._c_* | mozilla.javascript.{OptRuntime,ScriptRuntime,BaseFunction}.{call*,doTopCall} | nashorn.ScriptFunctionData.invoke | jruby.CachingCallSite.call* | python.core.PyFunction.__call__ | xalan.ElemCallTemplate.execute | saxon.{CallTemplate*,UserFunction}.{process*,call}
    without: app
    summary: a script or stylesheet[[ run by {library}]] recurses without end
    why: The interpreter uses the Java stack for the script's calls, so these frames show how it runs, not which function is at fault.
    fix: Find the function or template that calls itself, from the script's own stack trace, and give it a base case or a loop.
    alternative: {cause: deep-input, check: "Run it on a small input: recursion that only follows the data then finishes."}
    blame: [caller of *.*]
    blame-why: runs the script
    confirm: Set the interpreter's own depth limit, to get an error with the script's line. In Rhino, call `setOptimizationLevel(-1)` first, and then `setMaximumInterpreterStackDepth`.
    example: org.apache.xalan.templates.ElemCallTemplate.execute org.apache.xalan.transformer.TransformerImpl.executeChildTemplates
    near-miss: shop.Template.execute shop.Template.call
