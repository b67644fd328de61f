metahill_module(learners/alvis USES learners/common LIBRARIES nlohmann_json::nlohmann_json)
