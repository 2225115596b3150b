package dev.forewarn.simulation.world;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoDatabase;
import dev.forewarn.events.ServiceName;
import dev.forewarn.fixture.service.ApiRequest;
import dev.forewarn.fixture.service.Beans;
import dev.forewarn.fixture.service.RequestOutcome;
import dev.forewarn.lifecycle.access.Caller;
import dev.forewarn.platform.host.Host;
import dev.forewarn.platform.log.ChainedStorageEngine;
import dev.forewarn.platform.sweep.PeriodicTask;
import dev.forewarn.platform.sweep.Sweeper;
import dev.forewarn.platform.view.LogFollowers;
import dev.forewarn.platform.view.Views;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.context.SmartLifecycle;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.util.ClassUtils;

/** One process of a service: the product's own beans, on a simulated machine. */
final class Replica {
    private static final Class<?> RELAY =
            ClassUtils.resolveClassName("dev.forewarn.platform.messaging.EventRelay", Views.class.getClassLoader());

    /** These name no broker, and are never started or asked. */
    private static final Map<Class<?>, Object> UNUSED = Map.of(
            KafkaAdmin.class, new KafkaAdmin(Map.of()),
            ConsumerFactory.class, new DefaultKafkaConsumerFactory<>(Map.of()));

    private final SimulatedService service;
    private final SimulatedHost machine;
    private final Beans beans;

    /** @param surroundings beans that the world provides to all processes */
    Replica(
            SimulatedService service,
            Scheduler scheduler,
            SimulatedKafka broker,
            Map<Class<?>, Object> surroundings,
            boolean rebuildViews) {
        this.service = service;
        this.machine = new SimulatedHost(scheduler);
        Map<Class<?>, Object> given = new HashMap<>(UNUSED);

        given.putAll(Map.of(
                Host.class,
                machine,
                Clock.class,
                scheduler.withZone(ZoneOffset.UTC),
                MongoDatabase.class,
                service.database().through(machine),
                KafkaTemplate.class,
                broker,
                MeterRegistry.class,
                new CompositeMeterRegistry(),
                LogFollowers.class,
                new HeapFollowers(service, machine, () -> bean(ChainedStorageEngine.class))));
        given.putAll(surroundings);
        beans = new Beans(
                service.definitions(),
                Map.of("forewarn.node", "simulated", "forewarn.rebuild-views", String.valueOf(rebuildViews)),
                given);
        bean(Views.class).start();
        ((SmartLifecycle) bean(RELAY)).start();
        listen(broker, bean(KafkaMessageListenerContainer.class).getContainerProperties());
        if (service.source() == ServiceName.NOTIFICATION) {
            startDeliveries();
        }
        bean(Sweeper.class).startOn(machine);
        beans.all(PeriodicTask.class).forEach(repeater -> repeater.startOn(machine));
    }

    SimulatedHost machine() {
        return machine;
    }

    <T> T bean(Class<T> type) {
        return beans.one(type);
    }

    RequestOutcome answer(Caller caller, ApiRequest request) {
        AtomicReference<RequestOutcome> reply = new AtomicReference<>(RequestOutcome.UNKNOWN);
        SimulatedHost.survives(() -> reply.set(beans.call(caller, request)));
        return requireNonNull(reply.get());
    }

    /** The delivery worker keeps a thread for each endpoint. Here each is a job of the scheduler. */
    private void startDeliveries() {

        Queue<Runnable> rounds = new ArrayDeque<>();

        machine.spawn(() -> !rounds.isEmpty(), () -> rounds.remove().run());
        beans.startWorkers(rounds::add);
    }

    /** Each topic is polled by itself, so any may run ahead of the others. A batch that fails comes again. */
    private void listen(SimulatedKafka broker, ContainerProperties inbox) {
        @SuppressWarnings("unchecked")
        var listener = (BatchConsumerAwareMessageListener<String, String>) requireNonNull(inbox.getMessageListener());
        Consumer<?, ?> noConsumer = null;
        for (String topic : requireNonNull(inbox.getTopics())) {
            ReadOffset line = service.topicLine(topic);
            List<ConsumerRecord<String, String>> records = broker.records(topic);
            machine.spawn(() -> service.ledBy(machine) && line.moves(records.size()), () -> {
                int end = Math.min(records.size(), line.position() + service.batchSize());
                listener.onMessage(List.copyOf(records.subList(line.position(), end)), noConsumer);
                line.advance(end - line.position());
            });
        }
    }
}
