package dev.forewarn.standalone.scale;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import java.util.Map;
import org.bson.Document;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.core.env.Environment;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The least that a durable command can cost: one Boot endpoint, and one journalled insert. */
@RestController
@ImportAutoConfiguration({
    TomcatServletWebServerAutoConfiguration.class,
    DispatcherServletAutoConfiguration.class,
    WebMvcAutoConfiguration.class
})
public class BareEndpoint {
    private final MongoCollection<Document> things;

    BareEndpoint(Environment settings) {
        things = MongoClients.create(settings.getRequiredProperty("forewarn.mongodb-uri"))
                .getDatabase("bare")
                .getCollection("things")
                .withWriteConcern(WriteConcern.MAJORITY.withJournal(true));
    }

    public static void main(String[] args) {
        new SpringApplicationBuilder(BareEndpoint.class)
                .properties("server.address=127.0.0.1")
                .run(args);
    }

    @PutMapping("/api/v1/things/{name}")
    Map<String, Object> put(@PathVariable("name") String name, @RequestBody Map<String, Object> body) {
        things.insertOne(new Document(body).append("name", name));
        return body;
    }
}
