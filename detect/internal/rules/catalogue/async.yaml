version: 1
rules:
  - id: completable-future-chain
    title: CompletableFutures complete one another on one stack
    cause: async-chain
    loop: java.util.concurrent.CompletableFuture.{postComplete,uniComposeStage,uniWhenCompleteStage,uniHandleStage,uniAcceptNow,uniApplyNow,uniRunNow,uniAcceptStage,uniApplyStage,uniRunStage}
    without: app:*.{*etry*,*econnect*,handle*Exception} | *Retry*.*
    summary: each CompletableFuture runs the next step on the same stack[[, through {blame}]]
    why: A callback on a future that is already complete runs at once, in the caller, and complete runs the waiting callbacks before it returns. An asynchronous loop whose steps finish immediately is plain recursion.
    fix: In {blame|the code that chains the futures}, loop while the future `isDone()` and attach a callback only when it is not. Or use `thenComposeAsync` or `whenCompleteAsync`, so that each step starts on a fresh stack.
    confirm: It happens only with many items, or when results come from a cache.
    example: shop.Pager.drain shop.Pager.lambda$drain$0 java.util.concurrent.CompletableFuture.uniComposeStage java.util.concurrent.CompletableFuture.thenCompose
    near-miss: shop.Pager.drain shop.Pager.next

  - id: listenable-future-chain
    title: Futures with a direct executor complete one another
    cause: async-chain
    loop: google.common.{AbstractFuture,ImmediateFuture}.{executeListener,complete,addListener} | vertx.{FutureBase,FutureImpl}.{emitSuccess,emitResult,tryComplete} | scala.concurrent.Promise$*.{run,executeWithValue,submitWithValue} | twitter.util.Promise*.*
    without: app:*.{*etry*,*econnect*,onFailure} | *Retry*.*
    summary: each {library} future runs the next callback on the same stack[[, through {blame}]]
    why: With a direct executor, or on the same context, a callback runs inside the call that completes the future or adds the callback. A long run of steps that finish at once fills the stack.
    fix: Run the callback[[ in {blame}]] on a real executor, or handle finished futures in a loop.
    variants:
      - for: Guava
        frames: google.common.*.*
        fix: Run the callback[[ in {blame}]] on a real executor instead of `directExecutor()`, or handle finished futures in a loop.
      - for: Vert.x
        frames: vertx.*.*
        fix: Start the next step[[ in {blame}]] with `runOnContext`, or handle finished futures in a loop.
      - for: Scala
        frames: scala.concurrent.*.*
        fix: Run the callback[[ in {blame}]] on an `ExecutionContext` with threads of its own, not one that runs it in the caller.
    confirm: It happens only with many items.
    example: com.google.common.util.concurrent.AbstractFuture.executeListener com.google.common.util.concurrent.AbstractFuture.addListener shop.Pager.drain com.google.common.util.concurrent.DirectExecutor.execute
    near-miss: shop.Pager.drain shop.Pager.complete

  - id: reactor-chain
    title: A Reactor pipeline is thousands of operators long
    cause: async-chain
    loop: reactor.core.{Mono,Flux,InternalMono,InternalFlux,Operators,InnerOperator}*.{subscribe,onNext,onComplete,onSubscribe,request,complete,cancel,currentContext}
    without: app:*.{toString,hashCode,onError,*etry*,*econnect*} | reactor.core.*.block* | springframework.*.{publishEvent,multicastEvent}
    summary: a Reactor pipeline passes one signal through thousands of operators[[, built by {blame}]]
    why: Each operator calls the next on the same stack. A pipeline that is extended in a loop, or by recursion through flatMap or defer, has an operator for every item.
    fix: Build one pipeline over the items[[ in {blame}]], with `Flux.fromIterable` and `concatMap` or with `Flux.concat`. Replace recursion with `expand`, `repeat` or `retryWhen`.
    confirm: It happens only with many items. `checkpoint()` or the debug agent shows where the operators were added.
    example: reactor.core.publisher.Mono.subscribe reactor.core.publisher.MonoIgnoreThen.subscribe
    near-miss: shop.Topic.subscribe shop.Topic.replay

  - id: rxjava-chain
    title: An RxJava chain is thousands of operators long
    cause: async-chain
    loop: io.reactivex.*.{subscribe,subscribeActual,onNext,onComplete,onSuccess,onSubscribe,request} | rx.*.{unsafeSubscribe,onNext,onCompleted,request} | mutiny.*.{subscribe,onItem}
    without: app:*.{toString,hashCode,onError,*etry*,*econnect*} | *.blocking* | *{Subject,Relay,Processor}*.{onNext,accept}
    summary: "{library} passes one signal through thousands of operators or subjects[[, built by {blame}]]"
    why: Each operator calls the next on the same stack. A chain that is extended in a loop, or by recursion through flatMap, has a link for every item.
    fix: Combine the items with one `concat`, `merge` or `concatMap` instead of `concatWith` or `andThen` in a loop. Replace recursion with `repeat` or `retry`, or cut the stack with `observeOn`.
    variants:
      - for: Mutiny
        frames: mutiny.*.*
        fix: Build one `Multi` over the items and use `transformToUniAndConcatenate`, instead of extending a `Uni` in a loop. Replace recursion with `repeating()`.
    confirm: It happens only with many items.
    example: io.reactivex.rxjava3.core.Completable.subscribe io.reactivex.rxjava3.internal.operators.completable.CompletableAndThenCompletable.subscribeActual
    near-miss: io.reactivex.rxjava3.subjects.PublishSubject.onNext shop.Cart.lambda$watch$0 io.reactivex.rxjava3.internal.observers.LambdaObserver.onNext

  - id: subject-feeds-itself
    title: A subscriber emits into the subject that it observes
    cause: listener-reentry
    loop: io.reactivex.{Publish,Behavior,Replay}{Subject,Processor}.onNext | rx.{Publish,Behavior}Subject.onNext
    with:
      - app
    summary: "{blame} emits into the subject that it observes"
    why: A subject calls its subscribers from inside onNext, so a subscriber that emits is called again before it returns.
    fix: Put `distinctUntilChanged` or a filter before {blame}, or emit the result into a second subject.
    alternative: {cause: async-chain, check: "If the emissions would end by themselves after many items, serialize the subject with `toSerialized()`."}
    blame: ["callee of *{Subject,Processor}.onNext"]
    blame-why: emits while it handles an item
    confirm: One emission is enough to start it.
    example: io.reactivex.rxjava3.subjects.PublishSubject.onNext shop.Cart.lambda$watch$0 io.reactivex.rxjava3.internal.observers.LambdaObserver.onNext
    near-miss: io.reactivex.rxjava3.subjects.PublishSubject.onNext io.reactivex.rxjava3.subjects.PublishSubject$PublishDisposable.onNext

  - id: netty-pipeline-restart
    title: A Netty handler sends an event through the whole pipeline again
    cause: dispatch-loop
    loop: netty.DefaultChannelPipeline.{write,writeAndFlush,flush,close,fireChannelRead,fireUserEventTriggered}
    with:
      - app:*.{write,flush,close,encode,channelRead,channelRead0,userEventTriggered}
    without: netty.DefaultPromise.notifyListener* | app:*.exceptionCaught
    summary: "{blame} sends the event to the start of the pipeline, and so receives it again"
    why: A call on the Channel or the pipeline passes through every handler, including the one that makes it. A call on the ChannelHandlerContext goes on from the next.
    fix: In {blame}, call the method on `ctx` instead of `ctx.channel()` or `ctx.pipeline()`.
    blame: ["app:*.{write,flush,close,encode,channelRead,channelRead0,userEventTriggered}"]
    blame-why: restarts the pipeline
    confirm: A single message is enough to start it.
    example: io.netty.channel.DefaultChannelPipeline.write io.netty.channel.AbstractChannel.write shop.Framer.write io.netty.channel.AbstractChannelHandlerContext.invokeWrite
    near-miss: io.netty.channel.AbstractChannelHandlerContext.write shop.Framer.write io.netty.channel.AbstractChannelHandlerContext.invokeWrite

  - id: netty-exception-handler
    title: Netty's exceptionCaught fails in the same way again
    cause: exception-cycle
    loop: netty.*.{invokeExceptionCaught,fireExceptionCaught}
    with:
      - app:*.exceptionCaught
    summary: "{blame} does something that fails, and is called for that failure"
    why: Writing an error reply to a broken channel fails too, and so does firing the exception from the head of the pipeline. Both come back to the same handler.
    fix: In {blame}, pass exceptions on with `ctx.fireExceptionCaught`, not through the channel or the pipeline. Write a reply only once and while the channel `isActive()`, then close it.
    blame: ["app:*.exceptionCaught"]
    blame-why: raises another exception
    confirm: It starts when a peer disconnects. Netty may log only that a handler threw a StackOverflowError, without its frames.
    example: io.netty.channel.AbstractChannelHandlerContext.invokeExceptionCaught io.netty.channel.DefaultChannelPipeline.fireExceptionCaught shop.Handler.exceptionCaught
    near-miss: shop.Handler.channelRead shop.Handler.decode

  - id: coroutine-resume-chain
    title: Coroutines resume one another on one stack
    cause: async-chain
    loop: kotlin.BaseContinuationImpl.resumeWith | kotlinx.coroutines.JobSupport.{cancelImpl*,notifyCancelling,notifyCompletion,continueCompleting,parentCancelled}
    without: "*.{toString,runBlocking*} | app"
    summary: thousands of coroutines resume or cancel one another on one stack
    why: A suspend function that calls itself inside coroutineScope, withContext or launch nests a scope for each call. When the innermost ends, each completes its parent directly.
    fix: Turn the recursive suspend call[[ in {blame}]] into a loop. Where continuations are resumed by hand or on `Dispatchers.Unconfined`, use a real dispatcher or `yield()`.
    confirm: "`DebugProbes.dumpCoroutines()` shows the nested scopes growing."
    example: kotlin.coroutines.jvm.internal.BaseContinuationImpl.resumeWith kotlinx.coroutines.internal.ScopeCoroutine.afterResume kotlinx.coroutines.AbstractCoroutine.resumeWith
    near-miss: kotlinx.coroutines.JobSupport.toString java.lang.StringBuilder.append
