#include "fuzz/scripts.h"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <random>
#include <set>

#include "access/names.h"

namespace tacit::fuzz {
namespace {

using nlohmann::json;

constexpr size_t kMostBodyWords = size_t{1} << 18;
constexpr size_t kKeyWords = 8;
constexpr size_t kSequenceOptionWords = 10;

// "DATE", or ["DECIMAL", 9, 2].
json SpelledType(const json& type) {
  if (type.is_string()) return SpelledType(json::array({type, 0, 0}));
  return {{"kind", type[0]}, {"precision", type[1]}, {"scale", type[2]}};
}

// ["column", type, 0], ["constant", type, 7] or ["ADD", type, arguments...].
json SpelledExpr(const json& expr) {
  const std::string head = expr[0];
  json spelled{{"expr", head}, {"type", SpelledType(expr[1])}};
  if (std::islower(head.front()) != 0) {
    spelled[head == "constant" ? "value" : "index"] = expr[2];
    return spelled;
  }
  spelled.update({{"expr", "call"}, {"operator", head}, {"arguments", json::array()}});
  for (size_t i = 2; i < expr.size(); ++i) spelled["arguments"].push_back(SpelledExpr(expr[i]));
  return spelled;
}

// An object that is `like` a template has the members of that which it lacks itself.
void Spell(json& value, const std::string& key, const json& templates) {
  while (value.contains("like")) {
    json whole = templates.at(value["like"].get<std::string>());
    value.erase("like");
    whole.update(value, true);
    value = whole;
  }
  const bool is_request_type = value.is_string() && std::islower(value.dump()[1]) != 0;
  if ((key == "type" && !is_request_type) || key == "types[]") {
    value = SpelledType(value);
  } else if (value.is_array() && value.size() >= 2 && value[0].is_string() &&
             (key == "expr" || key == "condition" || key == "residual" || key == "values[]" ||
              key == "expressions[]" || key == "returning[]")) {
    value = SpelledExpr(value);
  } else if (value.is_structured()) {
    for (const auto& inner : value.items()) {
      Spell(inner.value(), value.is_array() ? key + "[]" : inner.key(), templates);
    }
  }
}

// Zero for whatever is no small count, which the engine then refuses by itself.
size_t CountAt(const json& holder, const char* key) {
  const auto found = holder.find(key);
  if (found == holder.end()) return 0;
  if (found->is_array()) return found->size();
  if (found->is_boolean()) return *found == true ? 1 : 0;
  return found->is_number_unsigned() && *found <= kMostBodyWords ? found->get<size_t>() : 0;
}

// Request.java and SchemaRequest.java list the secrets that go with each part of a header.
size_t SecretWords(const json& value, const std::string& key) {
  if (!value.is_structured() || key == "plan" || key == "dropped") return 0;
  size_t words = 0;
  for (const auto& inner : value.items()) {
    words += SecretWords(inner.value(), value.is_array() ? key + "[]" : inner.key());
  }
  if (value.contains("count")) words *= CountAt(value, "count");
  if (value.contains("words")) words += CountAt(value, "words") + CountAt(value, "nullable");
  if (key == "indexes[]" || key == "foreignKeys[]" || key == "alteredSequences[]") {
    words += kNameWords;
  }
  if (key == "newSequences[]") words += kNameWords + kSequenceOptionWords;
  return words + CountAt(value, "labelWords") + 2 * CountAt(value, "restarts") +
         kNameWords * (CountAt(value, "names") + CountAt(value, "users")) +
         kSequenceOptionWords * CountAt(value, "changesOptions");
}

size_t BodyWords(const json& header) {
  constexpr size_t kCredentials = kNameWords + kKeyWords;
  static const std::map<json, size_t> kFixed{
      {"open", 2 * kKeyWords},        {"login", kCredentials},       {"resume", kCredentials},
      {"createUser", kCredentials},   {"setPassword", kCredentials}, {"dropUser", kNameWords},
      {"renameUser", 2 * kNameWords}, {"rotateKey", kKeyWords},      {"grant", 2},
      {"setUserMode", kNameWords + 1}};
  const json type = header.value("type", json());
  const size_t names = type == "createTable" ? 1 + CountAt(header, "columns") : 0;
  return (kFixed.count(type) != 0 ? kFixed.at(type) : 0) + names * kNameWords +
         SecretWords(header, "");
}

// A value, and the sort of place that it has: "expression", or else its key, or its list's and
// "[]".
struct Place {
  json* value;
  std::string sort;
};

void Collect(json& value, const std::string& key, bool into_types, std::vector<Place>& places) {
  places.push_back({&value, value.contains("expr") && value.contains("type") ? "expression" : key});
  if (!value.is_structured() || (key == "type" && !into_types)) return;
  for (const auto& inner : value.items()) {
    Collect(inner.value(), value.is_array() ? key + "[]" : inner.key(), into_types, places);
  }
}

// The distinct values of the written scripts, by their sort.
const std::map<std::string, std::vector<json>>& Donors() {
  static const auto kDonors = [] {
    std::map<std::string, std::set<json>> distinct;
    json all = json::array({Written("setup")});
    for (const char* part : {"stranger", "user", "owner", "cluster"}) {
      all.insert(all.end(), Written(part).begin(), Written(part).end());
    }
    std::vector<Place> places;
    for (json& script : all) Collect(script, "", true, places);
    for (const Place& place : places) distinct[place.sort].insert(*place.value);
    std::map<std::string, std::vector<json>> donors;
    for (const auto& [sort, values] : distinct) donors[sort].assign(values.begin(), values.end());
    return donors;
  }();
  return kDonors;
}

// Changes JSON so that it mostly stays a request, which changing its bytes seldom does.
class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  void Change(json& whole) {
    std::vector<Place> places;
    Collect(whole, "", OneIn(8), places);
    // Lists of steps and of requests are few among the values, but lead furthest.
    const bool grows = OneIn(5);
    const auto is_other = [&](const Place& place) {
      return grows && place.sort != "steps" && !place.sort.empty();
    };
    places.erase(std::remove_if(places.begin(), places.end(), is_other), places.end());
    const Place& place = Any(places);
    json& value = *place.value;
    if (OneIn(40)) {
      value = json(*Any(places).value);
    } else if (value.is_array()) {
      ChangeList(value, place.sort);
    } else if (value.is_object()) {
      ChangeObject(value, place.sort);
    } else {
      ChangeScalar(value, place.sort);
    }
  }

  bool OneIn(size_t times) { return Below(times) == 0; }

 private:
  size_t Below(size_t end) { return random_() % end; }

  template <typename List>
  const typename List::value_type& Any(const List& list) {
    return list[Below(list.size())];
  }

  json Donor(const std::string& sort) {
    const auto found = Donors().find(sort);
    return Any(found != Donors().end() ? found->second : Donors().at("expression"));
  }

  void ChangeScalar(json& value, const std::string& sort) {
    if (value.is_boolean()) {
      value = value == false;
    } else if (value.is_number()) {
      const uint64_t edge = (uint64_t{1} << Below(OneIn(2) ? 16 : 64)) + Below(3) - 1;
      value = OneIn(6) ? json(edge) : json(static_cast<int>(Below(9)) - (OneIn(6) ? 2 : 0));
    } else {
      for (const json& names : Written("names")) {
        if (std::count(names.begin(), names.end(), value) == 0) continue;
        value = Any(names);
        if (!OneIn(4)) return;
      }
      value = Donor(sort);
    }
  }

  void ChangeList(json& list, const std::string& sort) {
    const auto at = list.begin() + static_cast<std::ptrdiff_t>(Below(list.size() + 1));
    if (sort == "steps" && !list.empty() && !OneIn(3)) {
      json step = Donor("steps[]");
      for (const char* input : {"input", "left", "right"}) {
        if (step.contains(input)) step[input] = OneIn(3) ? Below(list.size()) : list.size() - 1;
      }
      list.push_back(step);
    } else if (OneIn(6)) {
      list = OneIn(2) ? json::array() : Donor(sort);
    } else if (at != list.end() && OneIn(3)) {
      list.erase(at);
    } else if (!list.empty() && OneIn(2)) {
      list.insert(at, OneIn(20) ? Below(100) : 1, json(Any(list)));
    } else {
      list.insert(at, Donor(sort + "[]"));
    }
  }

  void ChangeObject(json& object, const std::string& sort) {
    json donor = Donor(sort);
    if (sort == "expression" && OneIn(2) && !donor.value("arguments", json()).empty()) {
      donor["arguments"][Below(donor["arguments"].size())] = object;
      object = donor;
    } else if (!object.empty() && OneIn(10)) {
      object.erase(std::next(object.begin(), static_cast<std::ptrdiff_t>(Below(object.size()))));
    } else if (donor.is_object() && sort != "type" && OneIn(2)) {
      for (const auto& member : donor.items()) {
        if (OneIn(object.contains(member.key()) ? 4 : 2)) object[member.key()] = member.value();
      }
    } else {
      object = donor;
    }
  }

  std::mt19937_64 random_;
};

}  // namespace

const json& Written(const char* part) {
  static const json kFile = [] {
    json file = json::parse(std::ifstream(TACIT_FUZZ_SCRIPTS));
    const json templates = file["templates"];
    for (const char* each : {"setup", "stranger", "user", "owner", "cluster"}) {
      Spell(file[each], "", templates);
    }
    return file;
  }();
  return kFile.at(part);
}

std::vector<Word> BodyOf(const json& header) {
  std::vector<Word> pattern;
  for (const json& word : header.value("body", json())) {
    if (word.is_number_integer()) pattern.push_back(word.get<Word>());
  }
  if (pattern.empty()) pattern.push_back(0);
  const size_t stride = CountAt(header, "stride");
  std::vector<Word> body(std::min(BodyWords(header), kMostBodyWords));
  for (size_t i = 0; i < body.size(); ++i) {
    body[i] = pattern[i % pattern.size()] + static_cast<Word>(i / pattern.size() * stride);
  }
  return body;
}

void Mutate(json& value, unsigned seed) {
  Mutator mutator(seed);
  do {
    mutator.Change(value);
  } while (mutator.OneIn(4));
}

}  // namespace tacit::fuzz
