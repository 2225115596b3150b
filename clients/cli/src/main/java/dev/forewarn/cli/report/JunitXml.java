package dev.forewarn.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.forewarn.cli.frame.ExitStatus;
import dev.forewarn.cli.frame.ResponsePrinter;
import java.io.StringWriter;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A report as one test suite, with a case for each contract. */
final class JunitXml {
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");

    private final XMLStreamWriter xml;

    private JunitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String of(CommandReport report) {
        StringWriter text = new StringWriter();
        try {
            new JunitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(report);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void write(CommandReport report) throws XMLStreamException {
        long failures = report.results().stream()
                .filter(result -> result.verdict().status() == ExitStatus.NO)
                .count();
        xml.writeStartDocument("UTF-8", "1.0");
        open("testsuites");
        open("testsuite");
        attribute("name", "forewarn");
        attribute("tests", report.results().size());
        attribute("failures", failures);
        attribute("errors", report.failures() - failures);
        for (ContractResult result : report.results()) {
            write(result);
        }
        xml.writeEndDocument();
        xml.flush();
    }

    private void write(ContractResult result) throws XMLStreamException {
        ResultHeading heading = result.heading();
        open("testcase");
        attribute("classname", requireNonNullElse(heading.file(), "forewarn"));
        attribute("name", heading.name());
        if (heading.file() != null) {
            attribute("file", heading.file());
        }
        if (result.verdict().passes()) {
            open("system-out");
        } else {
            open(result.verdict().status() == ExitStatus.NO ? "failure" : "error");
            attribute("type", result.verdict());
            attribute("message", result.summary());
        }
        xml.writeCharacters(
                legal(ResponsePrinter.oneLine(result.summary()) + "\n" + String.join("\n", result.lines())));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, legal(ResponsePrinter.oneLine(value.toString())));
    }

    private static String legal(String text) {
        return NOT_IN_XML.matcher(text).replaceAll("?");
    }
}
