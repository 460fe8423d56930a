package dev.hpcmaven.bundles;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.function.IOFunction;

/** Does the work for each key once. Threads that ask meanwhile wait, and all get the same result or failure. */
public final class Once<K, V> {
    private final ConcurrentMap<K, FutureTask<V>> tasks = new ConcurrentHashMap<>();
    private final IOFunction<K, V> work;

    public Once(IOFunction<K, V> work) {
        this.work = work;
    }

    /** The work may ask for other keys, as long as that forms no cycle. */
    public V get(K key) throws IOException {
        FutureTask<V> task = tasks.computeIfAbsent(key, it -> new FutureTask<>(() -> work.apply(it)));
        task.run();
        return await(task);
    }

    /** Has the work done again when it is next asked for. */
    public void forget(K key) {
        tasks.remove(key);
    }

    /** The result of {@code future}, or the exception that its work threw. */
    public static <V> V await(Future<V> future) throws IOException {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted.");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }
}
