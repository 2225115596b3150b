package dev.forewarn.registry.ccompat;

import static java.util.Objects.requireNonNull;

import dev.forewarn.engine.wire.CompatibilityLevel;
import dev.forewarn.engine.wire.Policy;
import dev.forewarn.events.EventJson;
import dev.forewarn.platform.access.Caller;
import dev.forewarn.registry.subject.Fault;
import dev.forewarn.registry.subject.SettingsDesk;
import dev.forewarn.registry.subject.SubjectName;
import dev.forewarn.registry.subject.SubjectSettings;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Controller
@RequestMapping(ConfluentConfiguration.ROOT)
class SettingRoutes {
    private static final Set<String> KNOWN =
            Set.of("compatibility", "compatibilityLevel", "normalize", "compatibilityPolicy", "compatibilityGroup");

    private final SettingsDesk desk;

    SettingRoutes(SettingsDesk desk) {
        this.desk = desk;
    }

    @GetMapping({"/config", "/config/", "/config/{subject}"})
    Answer config(
            Caller caller,
            @PathVariable @Nullable String subject,
            @RequestParam(defaultValue = "false") boolean defaultToGlobal,
            @RequestHeader(value = HttpHeaders.USER_AGENT, defaultValue = "") String client) {
        SettingsDesk.Shown shown = desk.show(caller, nameOf(subject));
        // kafkajs will not register where the level is not its own default, and goes on where a subject has none.
        boolean own =
                shown.bound() ? !client.startsWith("@kafkajs/") : shown.own().configured();
        if (subject != null && !own && !defaultToGlobal) {
            throw Fault.NO_CONFIG.because(
                    "Subject '%s' does not have subject-level compatibility configured.", subject);
        }
        return answer("compatibilityLevel", shown.inForce());
    }

    @PutMapping({"/config", "/config/", "/config/{subject}"})
    Answer configure(Caller caller, @PathVariable @Nullable String subject, @Body ObjectNode body) {
        body.removeNulls();
        body.properties().stream()
                .filter(setting ->
                        !KNOWN.contains(setting.getKey()) && setting.getValue().asBoolean(true))
                .findFirst()
                .ifPresent(unknown -> {
                    throw Fault.BAD_CONFIG.because(
                            "Forewarn does not have the setting '%s'. It has compatibility, normalize, compatibilityPolicy and compatibilityGroup.",
                            unknown.getKey());
                });
        if (body.isEmpty()
                || (body.has("normalize") && !body.get("normalize").isBoolean())
                || (body.has("compatibilityGroup")
                        && !body.get("compatibilityGroup").isString())) {
            throw Fault.BAD_CONFIG.because(
                    "Give a 'compatibility' or 'compatibilityPolicy', 'normalize' as true or false, or a 'compatibilityGroup' as text.");
        }
        SubjectSettings wanted = new SubjectSettings(
                choice(
                        body,
                        body.has("compatibility") ? "compatibility" : "compatibilityLevel",
                        CompatibilityLevel.values(),
                        Fault.BAD_CONFIG),
                body.has("normalize") ? body.get("normalize").asBoolean() : null,
                choice(body, "compatibilityPolicy", Policy.values(), Fault.BAD_CONFIG),
                body.has("compatibilityGroup") ? body.get("compatibilityGroup").asString() : null,
                null);
        SubjectSettings inForce = desk.configure(caller, nameOf(subject), wanted);
        return answer(
                "compatibility",
                new SubjectSettings(
                        wanted.level() == null ? null : inForce.level(),
                        wanted.normalize(),
                        wanted.policy(),
                        wanted.group(),
                        null));
    }

    @DeleteMapping({"/config", "/config/", "/config/{subject}"})
    Answer resetConfig(Caller caller, @PathVariable @Nullable String subject) {
        return answer(
                "compatibilityLevel",
                desk.reset(caller, nameOf(subject), own -> SubjectSettings.NONE.withMode(own.mode()))
                        .inForce());
    }

    @GetMapping({"/mode", "/mode/", "/mode/{subject}"})
    Answer mode(
            Caller caller,
            @PathVariable @Nullable String subject,
            @RequestParam(defaultValue = "false") boolean defaultToGlobal) {
        SettingsDesk.Shown shown = desk.show(caller, nameOf(subject));
        if (subject != null && shown.own().mode() == null && !defaultToGlobal) {
            throw Fault.NO_MODE.because("Subject '%s' does not have subject-level mode configured.", subject);
        }
        return answer(shown.inForce().mode());
    }

    @PutMapping({"/mode", "/mode/", "/mode/{subject}"})
    Answer setMode(
            Caller caller,
            @PathVariable @Nullable String subject,
            @Body ObjectNode body,
            @RequestParam(defaultValue = "false") boolean force) {
        SubjectSettings.Mode mode = choice(body, "mode", SubjectSettings.Mode.values(), Fault.BAD_MODE);
        if (mode == null) {
            throw Fault.BAD_MODE.because("Give a 'mode': READWRITE, READONLY or IMPORT.");
        }
        desk.setMode(caller, nameOf(subject), mode, force);
        return answer(mode);
    }

    @DeleteMapping({"/mode", "/mode/", "/mode/{subject}"})
    Answer resetMode(Caller caller, @PathVariable @Nullable String subject) {
        return answer(desk.reset(caller, nameOf(subject), own -> own.withMode(null))
                .inForce()
                .mode());
    }

    private static SubjectName nameOf(@Nullable String subject) {
        return subject == null ? SubjectName.GLOBAL : SubjectName.parse(subject);
    }

    private static <E extends Enum<E>> @Nullable E choice(ObjectNode body, String key, E[] choices, Fault otherwise) {
        JsonNode given = body.get(key);
        return given == null
                ? null
                : Arrays.stream(choices)
                        .filter(choice -> given.isString() && choice.name().equalsIgnoreCase(given.asString()))
                        .findFirst()
                        .orElseThrow(() ->
                                otherwise.because("Invalid '%s'. Valid values are %s.", key, Arrays.toString(choices)));
    }

    private static Answer answer(SubjectSettings.@Nullable Mode mode) {
        return Answer.of(Map.of("mode", requireNonNull(mode)));
    }

    private static Answer answer(String levelKey, SubjectSettings settings) {
        return Answer.of(EventJson.MAPPER
                .createObjectNode()
                .put(levelKey, Objects.toString(settings.level(), null))
                .put("normalize", settings.normalize())
                .put("compatibilityPolicy", Objects.toString(settings.policy(), null))
                .put("compatibilityGroup", settings.group())
                .removeNulls());
    }
}
