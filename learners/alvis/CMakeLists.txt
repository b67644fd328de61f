metahill_module(learners/alvis USES api learners/common LIBRARIES nlohmann_json::nlohmann_json)
