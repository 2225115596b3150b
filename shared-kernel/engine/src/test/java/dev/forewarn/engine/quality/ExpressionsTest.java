package dev.forewarn.engine.quality;

import static dev.forewarn.engine.quality.Samples.broken;
import static dev.forewarn.engine.quality.Samples.parcels;
import static dev.forewarn.engine.quality.Samples.validator;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forewarn.engine.read.Contracts;
import dev.forewarn.engine.read.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = " ¦ ", quoteCharacter = '§', textBlock = """
            id ¦ not_null ¦ {'id':''} ¦ {'id':null}
            id ¦ not_null ¦ {'id':'a'} ¦ {}
            id ¦ value is not null ¦ {'id':'a'} ¦ {}
            id ¦ value != null ¦ {'id':'a'} ¦ {'id':null}
            grams ¦ value > 0 ¦ {'grams':1} ¦ {'grams':0}
            grams ¦ value > 0 ¦ {} ¦ {'grams':-1}
            grams ¦ value >= -5 and value != 3 ¦ {'grams':-5} ¦ {'grams':3}
            grams ¦ value = 5 ¦ {'grams':5.0} ¦ {'grams':6}
            grams ¦ value between 1 and 5 ¦ {'grams':5} ¦ {'grams':6}
            grams ¦ value not between 1 and 5 ¦ {'grams':6} ¦ {'grams':1}
            grams ¦ value in (1, 2) ¦ {'grams':2} ¦ {'grams':3}
            grams ¦ value % 2 = 0 or value < 2 * 2 - 1 ¦ {'grams':1} ¦ {'grams':3}
            grams ¦ 10 / value > 1 ¦ {'grams':2} ¦ {'grams':0}
            price ¦ value <= 0.3 ¦ {'price':0.30} ¦ {'price':0.30000000000000001}
            price ¦ abs(value) < 1e2 ¦ {'price':-99.5} ¦ {'price':-100}
            id ¦ value in ['DHL', 'UPS'] ¦ {'id':'UPS'} ¦ {'id':'ups'}
            id ¦ value in [1, 2] ¦ {'id':'1'} ¦ {'id':'3'}
            id ¦ value NOT IN ('n/a', 'it''s') ¦ {'id':'x'} ¦ {'id':'it\\u0027s'}
            id ¦ lower(trim(value)) == "dhl" ¦ {'id':' DHL '} ¦ {'id':'UPS'}
            id ¦ length(value) <= 2 ¦ {'id':'😀😀'} ¦ {'id':'abc'}
            id ¦ length > 0 ¦ {'id':'a'} ¦ {'id':''}
            id ¦ value matches '^p\\d+$' ¦ {'id':'p12'} ¦ {'id':'p12x'}
            id ¦ value like 'p._%' ¦ {'id':'p.1'} ¦ {'id':'px1'}
            fragile ¦ not value or price is not null ¦ {'fragile':false} ¦ {'fragile':true}
            boxes ¦ array_length >= 1 ¦ {'boxes':[{}]} ¦ {'boxes':[]}
            boxes ¦ array_length(value) < 2 ¦ {'boxes':[{}]} ¦ {'boxes':[{},{}]}
            boxes[].net ¦ value <= gross ¦ {'boxes':[{'net':1,'gross':1},{'net':9}]} ¦ {'boxes':[{'net':1,'gross':5},{'net':3,'gross':2}]}
            boxes[].net ¦ value <= grams ¦ {'grams':2,'boxes':[{'net':2}]} ¦ {'grams':2,'boxes':[{'net':3},{'net':4}]}
            to ¦ value.city <> '' ¦ {'to':{'city':'Oslo'}} ¦ {'to':{'city':''}}
            sent ¦ value <= now() + interval '2 minutes' ¦ {'sent':'2027-01-31T13:02:00+01:00'} ¦ {'sent':'2027-01-31T12:02:00.001Z'}
            sent ¦ value > now() - interval '1 day 2 hours' ¦ {'sent':'2027-01-30T10:00:01Z'} ¦ {'sent':'2027-01-30T10:00:00Z'}
            sent ¦ now() - value < interval '1' hour ¦ {'sent':'2027-01-31T11:30:00Z'} ¦ {'sent':'2027-01-31T11:00:00Z'}
            sent ¦ value >= '2027-01-01' ¦ {'sent':'2027-01-01T00:00:00Z'} ¦ {'sent':'2026-12-31T23:59:59Z'}
            due ¦ value >= current_date ¦ {'due':'2027-01-31'} ¦ {'due':'2027-01-30'}
            seen ¦ value <= now() ¦ {'seen':'2027-01-31 11:00'} ¦ {'seen':'yesterday'}
            grams ¦ value <= now() ¦ {'grams':1801396800000} ¦ {'grams':1801396800001}
            §§ ¦ sent < due and to.city is not null ¦ {'sent':'2027-01-01T00:00:00Z','due':'2027-01-02','to':{'city':'a'}} ¦ {'to':{}}
            id ¦ value.startsWith('p') && size(value) < 3 ¦ {'id':'p1'} ¦ {'id':'p12'}
            id ¦ cel: value.upperAscii() == value ¦ {} ¦ {'id':'p'}
            price ¦ value > 0 && value * 100 < 5000 ¦ {'price':49.5} ¦ {'price':50}
            price ¦ cel: value * grams + 1 - 2 / value > 5 ¦ {'price':2.5,'grams':3} ¦ {'price':2.5,'grams':1}
            price ¦ cel: value % 5 == 0 || value in [1, 2.5] ¦ {'price':10} ¦ {'price':7.5}
            price ¦ cel: value == 1 || double(grams) == value ¦ {'price':1} ¦ {'price':2,'grams':3}
            grams ¦ cel: value * 1.19 > 119 && value / 2 == 50 ¦ {'grams':101} ¦ {'grams':100}
            id ¦ cel: size(value) * 1.5 < 3 ¦ {'id':'a'} ¦ {'id':'ab'}
            id ¦ cel: value != 'annulled' ¦ {} ¦ {'id':'annulled'}
            id ¦ cel: value.startsWith('p') && grams != null ¦ {} ¦ {'id':'p'}
            id ¦ cel: !(value in [null, '']) ¦ {'id':'p'} ¦ {}
            id ¦ cel: type(value) == string ? record.id != '' : record['id'] == null ¦ {'id':'p'} ¦ {'id':''}
            boxes ¦ cel: value.all(id, id.net * 1.5 > 2) ¦ {'boxes':[{'net':2}]} ¦ {'boxes':[{'net':1}]}
            boxes ¦ cel: value.filter(b, has(b.net)).map(b, b.net).exists_one(n, n > 1) ¦ {'boxes':[{'net':2},{}]} ¦ {'boxes':[{'net':1}]}
            to ¦ cel: 'city' in value && size(value) == 1 ¦ {'to':{'city':'a'}} ¦ {'to':{}}
            due ¦ cel: value > timestamp('2020-01-01T00:00:00Z') ¦ {'due':'2020-01-02'} ¦ {'due':'2020-01-01'}
            id ¦ cel: value != null ¦ {'id':'p'} ¦ {}
            price ¦ cel: value * 2.0 > grams ¦ {'price':1,'grams':1} ¦ {'price':0.5,'grams':1}
            price ¦ cel: value > grams ¦ {'price':2,'grams':1} ¦ {'price':2}
            boxes ¦ value.all(b, !has(b.net) || b.net <= b.gross) ¦ {'boxes':[{},{'net':1,'gross':1}]} ¦ {'boxes':[{'net':2,'gross':1}]}
            sent ¦ value < now + duration('1m') ¦ {'sent':'2027-01-31T12:00:59Z'} ¦ {'sent':'2027-01-31T12:01:00Z'}
            §§ ¦ fragile ? record.sent < record.due : true ¦ {'fragile':true,'sent':'2027-01-01T00:00:00Z','due':'2027-01-02'} ¦ {'fragile':true,'sent':'2027-01-03T00:00:00Z','due':'2027-01-02'}
            """)
    void aRuleTellsGoodFromBad(String field, String rule, String good, String bad) {
        Reading reading = Contracts.reading(parcels(field.isEmpty() ? null : field, rule));
        Validator validator = Validator.of(Contracts.only(reading));

        assertThat(reading.problems()).isEmpty();
        assertThat(broken(validator, good)).isEmpty();
        assertThat(validator.check(Samples.datum(bad), Samples.NOW).violations())
                .singleElement()
                .satisfies(violation -> {
                    assertThat(violation.severity()).isEqualTo(Severity.ERROR);
                    assertThat(violation.field().withoutModel()).isEqualTo(field.isEmpty() ? "parcels" : field);
                });
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiterString = " ¦ ", quoteCharacter = '§', textBlock = """
            grams ¦ value > ¦ it ends where a value should follow
            grams ¦ value >> 0 ¦ it has '>' where a value should be
            grams ¦ value is positive ¦ it has 'positive' where 'null' should be
            grams ¦ (value > 0 ¦ it ends where ')' should follow
            grams ¦ value + 1 ¦ a rule needs true or false, and is given a number
            grams ¦ value < prize ¦ the schema has no field 'prize'; did you mean 'price'?
            grams ¦ array_length >= 1 ¦ array_length needs an array or an object, and is given a number
            grams ¦ 1 < 2 ¦ it names no field
            grams ¦ value > null ¦ write 'is null' or 'is not null'
            id ¦ value > 0 ¦ it compares text with a number
            id ¦ value = 'a ¦ a quote opens and never closes
            id ¦ lenght(value) > 0 ¦ there is no function 'lenght'; did you mean 'length'?
            id ¦ value matches '(' ¦ '(' is no regular expression
            sent ¦ value < now() + interval '2 minuets' ¦ '2 minuets' is no interval
            sent ¦ value < now() + 5 ¦ a time moves by an interval
            sent ¦ value < '31.01.2027' ¦ '31.01.2027' is not a time in ISO 8601
            §§ ¦ value > 0 ¦ it names no field
            §§ ¦ not_null ¦ it names no field
            §§ ¦ to.town = 'Oslo' ¦ the schema has no field 'town'
            id ¦ cel: value.startsWith( ¦ as CEL,
            id ¦ cel: value > 5 ¦ applied to '(string, number)'
            price ¦ cel: value == '5' ¦ applied to '(number, string)'
            due ¦ cel: value > '2020-01-01' ¦ write a time as timestamp(
            grams ¦ value.startsWith('1') ¦ no matching overload for 'startsWith'
            §§ ¦ cel: record.to.city > 5 ¦ applied to '(string, number)'
            boxes ¦ cel: value.all(b, b.net > 'a') ¦ applied to '(number, string)'
            boxes ¦ cel: value.all(b, b.nett > 0) ¦ did you mean 'net'?
            id ¦ cel: size(value) ¦ as CEL, expected type 'bool'
            id ¦ cel: value == di ¦ the schema has no field 'di'; did you mean 'id'?
            id ¦ cel: record.to.citty == value ¦ the schema has no field 'citty'; did you mean 'city'?
            id ¦ value.beginsWith('p') ¦ as CEL, undeclared reference to 'beginsWith'
            """)
    void aMistakeIsFoundWhenTheFileIsReadAndTheRuleIsNotRun(String field, String rule, String mistake) {
        Reading reading = Contracts.reading(parcels(field.isEmpty() ? null : field, rule));

        assertThat(reading.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.line()).isEqualTo(19);
            assertThat(problem.message())
                    .startsWith("this quality rule cannot run: ")
                    .contains(mistake);
        });
        assertThat(Validator.of(Contracts.only(reading)).checks())
                .filteredOn(check -> check.scope() == Check.Scope.NOT_RUN)
                .singleElement()
                .satisfies(check -> assertThat(check.whyNotRun()).contains(mistake));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ¦ ", quoteCharacter = '§', textBlock = """
            10 / value > 1 ¦ it divides by zero
            value < record.price ¦ a field that it reads has no value
            value < price ¦ a value is missing, or of a type that it cannot work on
            value < int(id) ¦ a value cannot be converted
            """)
    void aViolationSaysWhyCelHadNoAnswerAndQuotesNoData(String rule, String why) {
        assertThat(validator(parcels("grams", "cel: " + rule))
                        .check(Samples.datum("{'grams':0,'id':'secret'}"), Samples.NOW)
                        .violations())
                .extracting(Violation::message)
                .containsExactly("must satisfy cel: " + rule + " (it cannot be evaluated: " + why + ")");
    }

    @Test
    void aRuleOnAFieldThatIsNotThereIsNotRun() {
        assertThat(validator(parcels("gramms", "value > 0")).checks())
                .extracting(Check::whyNotRun)
                .containsOnlyOnce("the schema has no field 'gramms'; did you mean 'grams'?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "not ", "-", "1 + ", "abs("})
    void endlessNestingIsAMistakeAndNoCrash(String part) {
        assertThat(Contracts.reading(parcels("grams", part.repeat(900) + "value > 0"))
                        .problems())
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains("nests more than 50 levels"));
    }
}
