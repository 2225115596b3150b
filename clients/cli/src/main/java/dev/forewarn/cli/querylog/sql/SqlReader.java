package dev.forewarn.cli.querylog.sql;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.UnsupportedStatement;
import org.jspecify.annotations.Nullable;

/** Says what SQL reads, within a time limit. The parser's errors quote the query, so they never leave this class. */
public final class SqlReader {

    /**
     * What was found.
     *
     * @param complete false if a statement could not be parsed; the usage is then that of the others
     */
    public record Result(Usage usage, boolean complete) {}

    private record Shape(String statement, Dialect dialect) {}

    private static final long STACK_BYTES = 32L << 20;

    /** Far deeper, the parser looks ahead for minutes at a stretch, where it cannot be stopped. */
    private static final int DEEPEST_NESTING = 1_000;

    private static final int REMEMBERED_CHARACTERS = 8_000_000;
    private static final int CHARACTERS_OF_AN_ENTRY = 500;

    private final Duration limit;
    private final Map<Shape, Optional<Usage>> remembered = new LinkedHashMap<>(16, 0.75f, true);
    private long rememberedCharacters;

    /** A parse that overruns and ignores the call to stop keeps its thread, and the next one gets another. */
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "sql-parser", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    /** The limit is for one statement. */
    public SqlReader(Duration limit) {
        this.limit = limit;
    }

    public Result read(String sql, Dialect dialect) {
        Usage usage = new Usage();
        boolean complete = true;
        for (String statement : Script.statements(sql, dialect)) {
            Optional<Usage> found = recall(new Shape(statement, dialect));
            found.ifPresent(tables -> tables.forEach(usage::add));
            complete &= found.isPresent();
        }
        return new Result(usage, complete);
    }

    private Optional<Usage> recall(Shape shape) {
        Optional<Usage> usage = remembered.get(shape);
        if (usage == null) {
            usage = parseInTime(shape);
            remembered.put(shape, usage);
            rememberedCharacters += weight(shape);
            for (var eldest = remembered.keySet().iterator(); rememberedCharacters > REMEMBERED_CHARACTERS; ) {
                rememberedCharacters -= weight(eldest.next());
                eldest.remove();
            }
        }
        return usage;
    }

    private static int weight(Shape shape) {
        return shape.statement().length() + CHARACTERS_OF_AN_ENTRY;
    }

    private Optional<Usage> parseInTime(Shape shape) {
        Attempt attempt = new Attempt(shape);
        Future<Optional<Usage>> usage = threads.submit(attempt);
        try {
            return usage.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while parsing SQL", e);
        } finally {
            attempt.abandon();
        }
    }

    private static final class Attempt implements Callable<Optional<Usage>> {

        private final Shape shape;
        private @Nullable CCJSqlParser parser;
        private boolean abandoned;

        Attempt(Shape shape) {
            this.shape = shape;
        }

        @Override
        public Optional<Usage> call() throws ParseException {
            Optional<String> query =
                    ReadingPart.of(shape.statement()).map(part -> Respelling.apply(part, shape.dialect()));
            if (query.isEmpty()) {
                return Optional.of(new Usage());
            }
            if (CCJSqlParserUtil.getNestingDepth(query.get()) > DEEPEST_NESTING) {
                return Optional.empty();
            }
            try {
                return parse(query.get(), false);
            } catch (ParseException e) {
                // The complex grammar takes more, in time that can grow exponentially with nesting.
                return parse(query.get(), true);
            }
        }

        private Optional<Usage> parse(String query, boolean complex) throws ParseException {
            CCJSqlParser current = begin(query).withAllowComplexParsing(complex);
            Statement statement = current.Statement();
            boolean whole = current.getNextToken().kind == CCJSqlParserConstants.EOF;
            return whole && !(statement instanceof UnsupportedStatement)
                    ? Optional.of(Walk.through(statement, shape.dialect()))
                    : Optional.empty();
        }

        private synchronized CCJSqlParser begin(String query) {
            if (abandoned) {
                throw new CancellationException();
            }
            parser = CCJSqlParserUtil.newParser(query);
            return parser;
        }

        synchronized void abandon() {
            abandoned = true;
            if (parser != null) {
                parser.interrupted = true;
            }
        }
    }
}
